-- Sets a node's entry in the audiences of some rooms, tells the other nodes there if that changed anything, and
-- returns the values of each room's three keys. A room that is missing gains no audience.
--
-- KEYS: a room, its setup and its audience for each subscription.
-- ARGV: the publish command, the channel prefix, this node, an audience's life in ms; then for each subscription the
--       room's code, this node's spectators (-1 to leave), and the dead nodes to strike off.
local node = ARGV[3]
local found = redis.call('MGET', unpack(KEYS))

local function subscribe(key, exists, before, code, watchers, dead)
  local entries, others = {}, {}
  if exists and watchers ~= '-1' then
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
  if after == before then
    return after
  elseif after == '' then
    redis.call('DEL', key)
  else
    redis.call('SET', key, after, 'PX', ARGV[4])
  end
  for _, other in ipairs(others) do
    redis.call(ARGV[1], ARGV[2] .. other, 'A' .. code .. ' ' .. after)
  end
  return after
end

for i = 3, #KEYS, 3 do
  found[i - 2] = found[i - 2] or ''
  found[i - 1] = found[i - 1] or ''
  found[i] = subscribe(KEYS[i], found[i - 2] ~= '', found[i] or '', unpack(ARGV, i + 2, i + 4))
end
return found
