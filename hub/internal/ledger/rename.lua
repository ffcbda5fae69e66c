-- Renames a player, without bringing back one who has just been removed.
-- KEYS: the player. ARGV: the name.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], 'name', ARGV[1])
end
return 1
