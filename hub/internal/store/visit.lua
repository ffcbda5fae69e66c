-- Sets a node's entry in the audiences of some rooms, tells the other nodes there if that changed anything, and
-- returns the values of each room's two keys. It leaves a room alone that is missing, cut short or in a newer format.
--
-- KEYS: a room and its setup for each visit.
-- ARGV: the publish command, the channel prefix, this node, its format; then for each visit the room's code, this
--       node's spectators (-1 to leave), and the dead nodes to strike off.
local node, format = ARGV[3], tonumber(ARGV[4])
local found = redis.call('MGET', unpack(KEYS))

local function visit(key, record, before, code, watchers, dead)
  local entries, others = {}, {}
  if watchers ~= '-1' then
    entries[1] = node .. ':' .. watchers
  end
  for other, count in string.gmatch(before, '([^ :]+):(%d+)') do
    if other ~= node then
      others[#others + 1] = other
      if not string.find(dead, other, 1, true) then
        entries[#entries + 1] = other .. ':' .. count
      end
    end
  end
  table.sort(entries)

  local after = table.concat(entries, ' ')
  if after ~= before then
    redis.call('SET', key, record .. after, 'KEEPTTL')
    for _, other in ipairs(others) do
      redis.call(ARGV[1], ARGV[2] .. other, 'A' .. code .. ' ' .. after)
    end
  end
  return record .. after
end

for i = 1, #KEYS / 2 do
  local value = found[2 * i - 1] or ''
  if #value > 21 and string.byte(value, 1) <= format then
    local a, b, c, d = string.byte(value, 18, 21)
    local size = 21 + ((a * 256 + b) * 256 + c) * 256 + d
    if size <= #value then
      value = visit(KEYS[2 * i - 1], string.sub(value, 1, size), string.sub(value, size + 1), unpack(ARGV, 3 * i + 2, 3 * i + 4))
    end
  end
  found[2 * i - 1] = value
  found[2 * i] = found[2 * i] or ''
end
return found
