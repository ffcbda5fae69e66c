-- Commits a batch of rooms. Each is a compare-and-swap of its own: its record is written, with its other writes, only
-- if the stored version is the record's parent. The records then go to every other node in their rooms' audiences.
--
-- KEYS: the room of each of n commits; the audience of each; then the key of each other write.
-- ARGV: the publish command, the channel prefix, this node, a room's life in ms, n; the n records; then for each other
--       write its commit's number, its command, how many arguments follow the key, and those.
-- A commit's first writes may be EXPECT, which is no command: the commit is made only if that key holds that value.
-- Returns the number and the stored value of each commit that was not made, and 0 and the cause for each other write
-- that failed.
local KEYS, ARGV, call, sub, tonumber = KEYS, ARGV, redis.call, string.sub, tonumber
local n = tonumber(ARGV[5])
local stored = call('MGET', unpack(KEYS, 1, 2 * n))
local key, arg = 2 * n + 1, n + 6
local writer, alone = tonumber(ARGV[arg] or 0), ARGV[3] .. ':0' -- the usual audience, in which there is nobody to tell
local trouble, written, byAudience = {}, {}, {}

for i = 1, n do
  local room, record = KEYS[i], ARGV[i + 5]
  local current = written[room] or stored[i] or ''
  local version = current == '' and '\0\0\0\0\0\0\0\0' or sub(current, 2, 9)
  local made = version == sub(record, 10, 17)
  while writer == i and ARGV[arg + 1] == 'EXPECT' do
    if (call('MGET', KEYS[key])[1] or '') ~= ARGV[arg + 3] then
      made = false
    end
    key, arg = key + 1, arg + 4
    writer = tonumber(ARGV[arg] or 0)
  end

  if made then
    written[room] = record
    call('SET', room, record, 'PX', ARGV[4])
    local audience = stored[n + i]
    if audience and audience ~= alone then
      local records = byAudience[audience] or {}
      byAudience[audience] = records
      records[#records + 1] = record
    end
  elseif version ~= sub(record, 2, 9) then -- if its own version is stored, this call is a retry and it was made before
    trouble[#trouble + 1] = i
    trouble[#trouble + 1] = current
  end

  while writer == i do
    local last = arg + 2 + ARGV[arg + 2]
    if made then
      -- A script can't be rolled back, so one damaged key must not stop the rest of the batch.
      local reply = redis.pcall(ARGV[arg + 1], KEYS[key], unpack(ARGV, arg + 3, last))
      if type(reply) == 'table' and reply.err then
        trouble[#trouble + 1] = 0
        trouble[#trouble + 1] = KEYS[key] .. ': ' .. reply.err
      end
    end
    key, arg = key + 1, last + 1
    writer = tonumber(ARGV[arg] or 0)
  end
end

-- Lua hashes every string that it makes, and joins a long list in stages, so the messages are kept short.
for audience, records in pairs(byAudience) do
  local channels = {}
  for node in string.gmatch(audience, '([^ :]+):') do
    if node ~= ARGV[3] then
      channels[#channels + 1] = ARGV[2] .. node
    end
  end
  for first = 1, #channels > 0 and #records or 0, 16 do
    local message = table.concat({'R', unpack(records, first, math.min(first + 15, #records))})
    for _, channel in ipairs(channels) do
      call(ARGV[1], channel, message)
    end
  end
end
return trouble
