-- Deletes a player, and returns whether there was one.
-- KEYS: the note that they have gone; their shard's mark of sign-outs; the player, and then their other keys.
-- ARGV: the note's life in ms; a new mark, and its life.
local existed = redis.call('EXISTS', KEYS[3])
redis.call('DEL', unpack(KEYS, 3))
if existed == 1 then
  redis.call('SET', KEYS[1], '1', 'PX', ARGV[1])
  redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3])
end
return existed
