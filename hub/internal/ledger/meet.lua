-- Notes a game as two people's first of a day, unless another is, and returns whichever is.
-- KEYS: their shard's meetings of that day. ARGV: their two ids as one, the game's id, the meetings' life in ms.
if redis.call('TYPE', KEYS[1]).ok ~= 'hash' then -- a key of another type counts as none
  redis.call('DEL', KEYS[1])
end
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return redis.call('HGET', KEYS[1], ARGV[1])
