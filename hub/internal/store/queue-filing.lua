-- Queues finished games for the files. It is a script so that it runs on a full Redis, which filing them empties.
-- KEYS: for each game its record, its moves and its shard's unfiled games. ARGV: now, the games' life in ms; their ids.
for i = 1, #KEYS / 3 do
  if redis.call('PEXPIRE', KEYS[3 * i - 2], ARGV[2]) == 1 then
    redis.call('PEXPIRE', KEYS[3 * i - 1], ARGV[2])
    redis.pcall('ZADD', KEYS[3 * i], ARGV[1], ARGV[i + 2]) -- a damaged queue is reported when it is claimed from
  end
end
return 1
