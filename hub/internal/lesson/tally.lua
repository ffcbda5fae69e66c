-- Adds a game to its class's tally, once. All that is the class's then lasts a whole life again.
-- KEYS: the game; the class, its version, its revision, its games, its tally, and its code if it has one.
-- ARGV: the game's id and version, the most games to count, the class's life in ms; then fields and increments.
-- Returns 'counted', 'again' if the game is no longer as it was read, or what is wrong with a damaged key.
local function count()
  if ARGV[2] ~= '' and redis.call('GETRANGE', KEYS[1], 1, 8) ~= ARGV[2] then
    return 'again'
  end
  if redis.call('EXISTS', KEYS[2]) == 0 then
    return 'counted'
  end
  if redis.call('SCARD', KEYS[5]) < tonumber(ARGV[3]) and redis.call('SADD', KEYS[5], ARGV[1]) == 1 then
    redis.call('PEXPIRE', KEYS[5], ARGV[4])
    for i = 5, #ARGV, 2 do
      redis.call('HINCRBY', KEYS[6], ARGV[i], ARGV[i + 1])
    end
  end
  for i = 2, #KEYS do
    redis.call('PEXPIRE', KEYS[i], ARGV[4])
  end
  return 'counted'
end

local ok, outcome = pcall(count)
if not ok then
  outcome = KEYS[5] .. ' or :tally: ' .. (type(outcome) == 'table' and outcome.err or tostring(outcome))
end
return outcome
