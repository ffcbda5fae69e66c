-- Deletes one device's secrets, or all of a player's but those.
-- KEYS: the player; their shard's mark of sign-outs.
-- ARGV: 'others' for the second; the hash of the device's token; the fields of its token and cookie; a new mark, and its life in ms.
local secret = {token = true, cookie = true, key = true, code = true}
local first = redis.call('HGET', KEYS[1], 'token')
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  local own = field == ARGV[3] or field == ARGV[4] or field == 'token' and first == ARGV[2]
  if secret[string.match(field, '^%a*')] and own ~= (ARGV[1] == 'others') then
    redis.call('HDEL', KEYS[1], field)
  end
end
redis.call('SET', KEYS[2], ARGV[5], 'PX', ARGV[6])
return 1
