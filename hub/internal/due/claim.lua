-- Returns the entries that are due, and puts them off so that other nodes leave them alone for a while.
-- KEYS: a list's sorted set in some shards. ARGV: now, when the claim ends, the most to return.
local claimed, limit = {}, tonumber(ARGV[3])
for i = 1, #KEYS do
  local key = KEYS[(i + ARGV[1]) % #KEYS + 1] -- no shard is always last
  for _, entry in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'LIMIT', '0', ARGV[3])) do
    redis.call('ZADD', key, ARGV[2], entry)
    claimed[#claimed + 1] = entry
    if #claimed >= limit then
      return claimed
    end
  end
end
return claimed
