-- Renews a node's lease, and returns the time (seconds, microseconds) followed by the nodes that are alive.
-- KEYS: the nodes. ARGV: this node, the lease in ms.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', string.format('%d', now))
redis.call('ZADD', KEYS[1], string.format('%d', now + ARGV[2]), ARGV[1])

local answer = redis.call('ZRANGE', KEYS[1], 0, -1)
table.insert(answer, 1, time[2])
table.insert(answer, 1, time[1])
return answer
