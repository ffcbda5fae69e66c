-- Adds games to their players' totals and to the leaderboards, once each. A player's set of games is the proof.
--
-- KEYS: for each part in a game, the player, their games, their shard of a leaderboard and of the week's tally, and
--       the game.
-- ARGV: the players' format, a player's life and a leaderboard's in ms, how many of a player's games to
--       remember; then for each part the player's id, the game's entry, its end, the result, pairs,
--       turns, the field of a solo best or '', the leaderboard or '', and the game's version or ''.
-- Returns for each part 'counted', 'again', or a damaged key and what is wrong with it. That stops no other part.
local touched = {} -- a table, as miniredis loses track of a plain local when pcall catches an error

local function call(command, key, ...)
  touched.key = key
  return redis.call(command, key, ...)
end

local function rank(board, tally, kind, id, result, pairs, turns)
  if kind == 'alone' then
    call('ZADD', board, 'GT', '-' .. turns, id)
  else
    local wins = call('HINCRBY', tally, id .. ':wins', result == 'win' and '1' or '0')
    local allTurns = call('HINCRBY', tally, id .. ':turns', turns)
    local allPairs = call('HINCRBY', tally, id .. ':pairs', pairs)
    call('PEXPIRE', tally, ARGV[3])
    -- The score is as leaderboards.go reads it.
    local cost = allPairs == 0 and 9999999 or math.min(math.floor(1000 * allTurns / allPairs + 0.5), 9999999)
    call('ZADD', board, string.format('%d', wins * 10000000 + 9999999 - cost), id)
  end
  call('PEXPIRE', board, ARGV[3])
end

local function count(i)
  local player, games, board, tally, game = unpack(KEYS, 5 * i + 1, 5 * i + 5)
  local id, entry, ended, result, pairs, turns, best, kind, version = unpack(ARGV, 9 * i + 5, 9 * i + 13)
  local format = tonumber(call('HGET', player, 'format') or 0)
  if format > tonumber(ARGV[1]) or version ~= '' and call('GETRANGE', game, 1, 8) ~= version then
    return 'again'
  end
  if format == 0 then -- the player is gone
    return 'counted'
  end
  local full = call('ZCARD', games) >= tonumber(ARGV[4])
  if full and call('ZCOUNT', games, '-inf', '(' .. ended) == 0 then -- it may be among those forgotten
    return 'counted'
  end
  if call('ZADD', games, 'NX', ended, entry) == 0 then
    return 'counted'
  end
  if full then
    call('ZREMRANGEBYRANK', games, 0, -ARGV[4] - 1)
  end
  call('PEXPIRE', player, ARGV[2])
  call('PEXPIRE', games, ARGV[2])
  call('HINCRBY', player, 'games', '1')
  call('HINCRBY', player, 'pairs', pairs)
  call('HINCRBY', player, 'turns', turns)
  if result == 'win' or result == 'draw' then
    call('HINCRBY', player, result, '1')
  end
  if best ~= '' and tonumber(turns) < tonumber(call('HGET', player, best) or turns + 1) then
    call('HSET', player, best, turns)
  end
  if kind ~= '' then
    rank(board, tally, kind, id, result, pairs, turns)
  end
  return 'counted'
end

local outcomes = {}
for i = 0, #KEYS / 5 - 1 do
  local ok, outcome = pcall(count, i)
  if not ok then
    outcome = touched.key .. ': ' .. (type(outcome) == 'table' and outcome.err or tostring(outcome))
  end
  outcomes[i + 1] = outcome
end
return outcomes
