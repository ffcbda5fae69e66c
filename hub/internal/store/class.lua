-- Commits a class: a compare-and-swap on its version. All that is the class's then lasts a whole life again.
-- KEYS: the class, its version, its gate, its games, its tally, its code; the room with that code; the shard's deadlines.
-- ARGV: its id, 1 if it is new, the version that is replaced, the new one, the document, a new gate or '', its life in
--       ms, now, its entry among the deadlines.
local version = redis.call('GET', KEYS[2]) or ''
if version == ARGV[4] then -- this call is a retry
  return 1
end
if version ~= ARGV[3] or redis.call('EXISTS', KEYS[1]) == tonumber(ARGV[2]) then
  return 0
end
if version == '' and redis.call('EXISTS', KEYS[6], KEYS[7]) > 0 then
  return 0
end
redis.call('SET', KEYS[1], ARGV[5])
redis.call('SET', KEYS[2], ARGV[4])
redis.call('SET', KEYS[6], ARGV[1])
if ARGV[6] ~= '' then
  redis.call('SET', KEYS[3], ARGV[6])
  redis.call('ZADD', KEYS[8], ARGV[8], ARGV[9])
end
for i = 1, 6 do
  redis.call('PEXPIRE', KEYS[i], ARGV[7])
end
return 1
