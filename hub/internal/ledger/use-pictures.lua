-- Notes a deck's use of some pictures, without bringing back one that has gone. Returns which of them has, or 0.
-- KEYS: the pictures. ARGV: the use's field, and its end.
local missing = 0
for i, picture in ipairs(KEYS) do
  if redis.call('EXISTS', picture) == 1 then
    redis.call('HSET', picture, ARGV[1], ARGV[2])
    redis.call('HINCRBY', picture, 'uses', 1)
    redis.call('HDEL', picture, 'draft')
  else
    missing = i
  end
end
return missing
