-- Deletes a picture, unless a deck has taken it up since it was found unused. Returns whether it did.
-- KEYS: the picture, its shard's list. ARGV: its id; its count of uses as it was read, or 'any'.
if ARGV[2] ~= 'any' and redis.call('HGET', KEYS[1], 'uses') ~= ARGV[2] then
  return 0
end
if redis.pcall('HEXISTS', KEYS[1], 'content') == 1 then -- so there is no file to remember
  redis.call('SREM', KEYS[2], ARGV[1])
end
redis.call('DEL', KEYS[1])
return 1
