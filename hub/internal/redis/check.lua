-- Returns the names of the commands that this user may not run.
-- KEYS: any, for a Cluster to route by. ARGV: commands, each with its arguments after spaces.
local refused = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(command, '%S+') do
    words[#words + 1] = word
  end
  local known, may = pcall(redis.acl_check_cmd, unpack(words)) -- a host may have taken one away altogether
  if redis.acl_check_cmd and not (known and may) then
    refused[#refused + 1] = words[1]
  end
end
return refused
