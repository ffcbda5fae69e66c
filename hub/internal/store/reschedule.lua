-- Moves a room's entry among the deadlines, if the room is still at the version that its deadline was read from.
-- KEYS: the room, its shard's deadlines. ARGV: the version, the entry, the deadline (0 for none).
if redis.call('GETRANGE', KEYS[1], 1, 8) ~= ARGV[1] then
  return 0
elseif ARGV[3] == '0' then
  redis.call('ZREM', KEYS[2], ARGV[2])
else
  redis.call('ZADD', KEYS[2], ARGV[3], ARGV[2])
end
return 1
