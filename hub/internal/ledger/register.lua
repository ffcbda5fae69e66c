-- Stores a new player, with their expiry. It is a script because a full Redis hides why it refuses a transaction.
-- KEYS: the player. ARGV: the format, the name, the token's hash, a new player's life in ms.
redis.call('HSET', KEYS[1], 'format', ARGV[1], 'name', ARGV[2], 'token', ARGV[3])
return redis.call('PEXPIRE', KEYS[1], ARGV[4])
