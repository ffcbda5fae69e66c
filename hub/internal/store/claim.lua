-- Returns the entries that are due, and puts them off so that other nodes leave them alone for a moment.
-- KEYS: the deadlines, or the unfiled games, of some shards. ARGV: now, when the claim ends, the most to return.
-- A key that is damaged is returned as '!' and what is wrong with it.
local claimed, limit = {}, tonumber(ARGV[3])
for i = 1, #KEYS do
  local key = KEYS[(i + ARGV[1]) % #KEYS + 1] -- no shard is always last
  local due = redis.pcall('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'LIMIT', '0', ARGV[3])
  if due.err then
    claimed[#claimed + 1] = '!' .. key .. ': ' .. due.err
  end
  for _, entry in ipairs(due) do
    redis.call('ZADD', key, ARGV[2], entry)
    claimed[#claimed + 1] = entry
    if #claimed >= limit then
      return claimed
    end
  end
end
return claimed
