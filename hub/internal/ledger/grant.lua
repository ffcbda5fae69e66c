-- Gives a player a new secret. Each is a field of theirs, named KIND:HASH, that holds when it was last used.
-- KEYS: the player; their shard's mark of sign-outs.
-- ARGV: the new field, now, how many of its kind there may be, and 'evict' to make room by dropping the longest unused;
--       then the field that earns it or '', the time before which that has expired, and 'once' if it is used up;
--       then a new mark, and its life in ms.
-- Returns 1; or 0 if the player or the proof is missing, and -1 if there is no room.
local player, field, now, proof = KEYS[1], ARGV[1], ARGV[2], ARGV[5]
if redis.call('EXISTS', player) == 0 then
  return 0
elseif redis.call('HEXISTS', player, field) == 1 then -- this call is a retry
  return 1
elseif proof ~= '' and tonumber(redis.call('HGET', player, proof) or -1) < tonumber(ARGV[6]) then
  return 0
end

local kind, fields = string.match(field, '^%a+:'), redis.call('HGETALL', player)
local count, oldest = 0, 0
for i = 1, #fields, 2 do
  if string.sub(fields[i], 1, #kind) == kind then
    count = count + 1
    if oldest == 0 or tonumber(fields[i + 1]) < tonumber(fields[oldest + 1]) then
      oldest = i
    end
  end
end
if count >= tonumber(ARGV[3]) then
  if ARGV[4] ~= 'evict' then
    return -1
  end
  redis.call('HDEL', player, fields[oldest])
  redis.call('SET', KEYS[2], ARGV[8], 'PX', ARGV[9])
end

if ARGV[7] == 'once' then
  redis.call('HDEL', player, proof)
elseif proof ~= '' then
  redis.call('HSET', player, proof, now)
end
redis.call('HSET', player, field, now)
return 1
