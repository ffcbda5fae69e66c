-- Adds a game to its class's tally, once. The tally ends when the class does.
-- KEYS: the class, its games, its tally, the game.
-- ARGV: the game's id and version, the most games to count; then fields and increments.
-- Returns 'counted', 'again' if the game is no longer as it was read, or what is wrong with a damaged key.
local function count()
  if ARGV[2] ~= '' and redis.call('GETRANGE', KEYS[4], 1, 8) ~= ARGV[2] then
    return 'again'
  end
  local life = redis.call('PTTL', KEYS[1])
  if life <= 0 or redis.call('SCARD', KEYS[2]) >= tonumber(ARGV[3]) or redis.call('SADD', KEYS[2], ARGV[1]) == 0 then
    return 'counted'
  end
  redis.call('PEXPIRE', KEYS[2], string.format('%d', life))
  for i = 4, #ARGV, 2 do
    redis.call('HINCRBY', KEYS[3], ARGV[i], ARGV[i + 1])
  end
  redis.call('PEXPIRE', KEYS[3], string.format('%d', life))
  return 'counted'
end

local ok, outcome = pcall(count)
if not ok then
  outcome = KEYS[2] .. ' or :tally: ' .. (type(outcome) == 'table' and outcome.err or tostring(outcome))
end
return outcome
