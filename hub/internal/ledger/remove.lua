-- Deletes a player and their standings, and returns whether there was one. It is a script because a
-- full Redis refuses a transaction, even one that only deletes.
-- KEYS: the player's four keys; then for each week their shard of both leaderboards and of the tally. ARGV: their id.
local id = ARGV[1]
for i = 5, #KEYS, 3 do -- a key of the wrong type holds nothing of theirs
  redis.pcall('ZREM', KEYS[i], id)
  redis.pcall('ZREM', KEYS[i + 1], id)
  redis.pcall('HDEL', KEYS[i + 2], id .. ':wins', id .. ':turns', id .. ':pairs')
end
redis.call('DEL', KEYS[2], KEYS[3], KEYS[4])
return redis.call('DEL', KEYS[1])
