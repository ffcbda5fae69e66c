-- Adds a game to its class's tallies, once. The class then lasts a whole life again, and so do the tallies that it adds to.
-- KEYS: the game; its lesson's games; the tallies, each as pupils, pairs and the two orders; then the class, its version, its
--       revision, the last game that it counted, and its code.
-- ARGV: the game's id and version, the most games to count, the class's life and a tally's in ms; then for each addition which
--       of a tally's keys it is for, its field or member, how many counts it has, and each one's name and number. To an order,
--       it has one with no name.
-- Returns 'counted', 'again' if the game is no longer as it was read, or what is wrong with a damaged key.
local call, find, sub = redis.call, string.find, string.sub
local class, key = 11, KEYS[2]

-- Counts are stored as in " games=2 pairs=11".
local function plus(counts, name, n)
  local _, before = find(counts, ' ' .. name .. '=', 1, true)
  if not before then
    return counts .. ' ' .. name .. '=' .. n
  end
  local after = find(counts, ' ', before, true) or #counts + 1
  return sub(counts, 1, before) .. (tonumber(sub(counts, before + 1, after - 1)) or 0) + n .. sub(counts, after)
end

local function addTo(tally)
  local at = 6
  while ARGV[at] do
    local field, last = ARGV[at + 1], at + 2 + 2 * ARGV[at + 2]
    key = KEYS[tally + ARGV[at]]
    if ARGV[at + 3] == '' then -- an order has the most missed first, so it counts down
      call('ZADD', key, (call('ZSCORE', key, field) or 0) - ARGV[last], field)
    else
      local counts = call('HGET', key, field) or ''
      for i = at + 3, last, 2 do
        counts = plus(counts, ARGV[i], ARGV[i + 1])
      end
      call('HSET', key, field, counts)
    end
    at = last + 1
  end
end

local function count()
  if ARGV[2] ~= '' and call('GETRANGE', KEYS[1], 1, 8) ~= ARGV[2] then
    return 'again'
  end
  if call('EXISTS', KEYS[class]) == 0 then
    return 'counted'
  end
  if call('SCARD', KEYS[2]) < tonumber(ARGV[3]) and call('SADD', KEYS[2], ARGV[1]) == 1 then
    call('SET', KEYS[class + 3], ARGV[1])
    addTo(3)
    addTo(7)
  end
  return 'counted'
end

local ok, outcome = pcall(count)
for i = 2, #KEYS do
  call('PEXPIRE', KEYS[i], ARGV[i < class and 5 or 4])
end
if not ok then
  outcome = key .. ': ' .. (type(outcome) == 'table' and outcome.err or tostring(outcome))
end
return outcome
