-- Stores a new picture, and lists it.
-- KEYS: the picture, its shard's list. ARGV: its id, the format, the end of its draft, its content or nothing.
redis.call('SADD', KEYS[2], ARGV[1])
redis.call('HSET', KEYS[1], 'format', ARGV[2], 'uses', 0, 'draft', ARGV[3])
if ARGV[4] ~= '' then
  redis.call('HSET', KEYS[1], 'content', ARGV[4])
end
return 1
