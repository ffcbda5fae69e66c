-- Deletes games whose files have been written, unless they are still to be counted or are no longer as they were read.
-- KEYS: for each game its record, its moves, its shard's unfiled games and its shard's deadlines.
-- ARGV: for each its id, its entry among the deadlines, and the record that was read ('' if there was none).
for i = 0, #KEYS / 4 - 1 do
  local game, moves, unfiled, due = unpack(KEYS, 4 * i + 1, 4 * i + 4)
  local id, entry, filed = unpack(ARGV, 3 * i + 1, 3 * i + 3)
  local stored = redis.call('MGET', game)[1]
  if not stored then -- any moves belong to a game that a failover has put back in play
    redis.call('ZREM', unfiled, id)
  elseif stored == filed and not redis.pcall('ZSCORE', due, entry) then
    redis.call('DEL', game, moves)
    redis.call('ZREM', unfiled, id)
  end
end
return 1
