-- Takes or renews the lease on a chore, and returns 0 if somebody else has it. A chore that is done keeps it until it is due again.
-- KEYS: the chore. ARGV: who asks, the lease in ms.
local holder = redis.call('MGET', KEYS[1])[1]
if holder and holder ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
