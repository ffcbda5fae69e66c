-- Notes a game as two people's first of a day, unless another is, and returns whichever is.
-- KEYS: their meeting. ARGV: the game's id, the meeting's life in ms.
local first = redis.call('MGET', KEYS[1])[1] -- a key of another type counts as none
if first then
  return first
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return ARGV[1]
