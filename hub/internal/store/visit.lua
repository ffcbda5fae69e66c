-- Sets a node's entry in the audiences of some rooms, tells the other nodes there if that changed anything, and
-- returns each room's record and audience.
--
-- KEYS: a room and its audience for each visit.
-- ARGV: the publish command, the channel prefix, this node, an audience's life in ms; then for each visit the room's
--       code, this node's spectators (-1 to leave), and the dead nodes to strike off.
local node, life = ARGV[3], ARGV[4]
local stored = redis.call('MGET', unpack(KEYS))
local found = {}

for i = 1, #KEYS / 2 do
  local key, record, before = KEYS[2 * i], stored[2 * i - 1], stored[2 * i] or ''
  local code, watchers, dead = ARGV[3 * i + 2], ARGV[3 * i + 3], ARGV[3 * i + 4]
  local entries, others = {}, {}
  if record and watchers ~= '-1' then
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
    if after == '' then
      redis.call('DEL', key)
    else
      redis.call('SET', key, after, 'PX', life)
    end
    for _, other in ipairs(others) do
      redis.call(ARGV[1], ARGV[2] .. other, 'A' .. code .. ' ' .. after)
    end
  elseif after ~= '' and redis.call('PTTL', key) < life / 2 then
    redis.call('PEXPIRE', key, life)
  end
  found[2 * i - 1], found[2 * i] = record or '', after
end
return found
