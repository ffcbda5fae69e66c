-- Adds a game to its class's tally, once. The tally ends when the class does.
-- KEYS: the class, its games, its tally. ARGV: the game's id, the most games to count; then fields and increments.
local life = redis.call('PTTL', KEYS[1])
if life <= 0 or redis.call('SCARD', KEYS[2]) >= tonumber(ARGV[2]) or redis.call('SADD', KEYS[2], ARGV[1]) == 0 then
  return 0
end
for i = 3, #ARGV, 2 do
  redis.call('HINCRBY', KEYS[3], ARGV[i], ARGV[i + 1])
end
redis.call('PEXPIRE', KEYS[2], string.format('%d', life))
redis.call('PEXPIRE', KEYS[3], string.format('%d', life))
return 1
