-- Changes a field of a player, without bringing back one that has just been removed. Returns whether it was there.
-- KEYS: the player. ARGV: the field, its value.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  return 0
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
