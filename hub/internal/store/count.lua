-- Adds games to their players' totals and to the leaderboards, once each. A player's set of games is the proof.
--
-- KEYS: for each part in a game, the player, their games, their shard of a leaderboard and of the week's tally.
-- ARGV: the format, a player's life and a leaderboard's in ms, the time before which games may be forgotten, how many
--       to keep regardless; then for each part the player's id, the game's entry, its end, the result, pairs, turns,
--       the field of a solo best or '', and the leaderboard or ''.
local call = redis.call
local newer = false

local function rank(board, tally, kind, id, result, pairs, turns)
  if kind == 'solo' then
    call('ZADD', board, 'GT', '-' .. turns, id)
  else
    local wins = call('HINCRBY', tally, id .. ':wins', result == 'win' and '1' or '0')
    local allTurns = call('HINCRBY', tally, id .. ':turns', turns)
    local allPairs = call('HINCRBY', tally, id .. ':pairs', pairs)
    -- The score is as leaderboards.go reads it.
    local cost = allPairs == 0 and 9999999 or math.min(math.floor(1000 * allTurns / allPairs + 0.5), 9999999)
    call('ZADD', board, string.format('%d', wins * 10000000 + 9999999 - cost), id)
    call('PEXPIRE', tally, ARGV[3])
  end
  call('PEXPIRE', board, ARGV[3])
end

for i = 0, #KEYS / 4 - 1 do
  local player, games, board, tally = unpack(KEYS, 4 * i + 1, 4 * i + 4)
  local id, entry, ended, result, pairs, turns, best, kind = unpack(ARGV, 8 * i + 6, 8 * i + 13)
  local stored = redis.pcall('HGET', player, 'format')
  local format = type(stored) == 'string' and tonumber(stored) -- none for a player who is gone or damaged
  if format and format > tonumber(ARGV[1]) then
    newer = true
  elseif format and call('ZADD', games, 'NX', ended, entry) == 1 then
    local played = call('HINCRBY', player, 'games', '1')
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
    if played > tonumber(ARGV[5]) then
      local spare = math.min(call('ZCOUNT', games, '-inf', ARGV[4]), call('ZCARD', games) - ARGV[5])
      if spare > 0 then
        call('ZREMRANGEBYRANK', games, 0, spare - 1)
      end
    end
    call('PEXPIRE', player, ARGV[2])
    call('PEXPIRE', games, ARGV[2])
  end
end

if newer then
  return redis.error_reply('NEWER a player is stored in a newer format')
end
return 1
