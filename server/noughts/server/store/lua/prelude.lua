-- What every operation shares: the realm's clock, the other nodes, and the mail to them.
-- The files of this folder are joined into one script; batch.lua has its keys and arguments.

local FORMAT = '1'
local OUTAGE = 1500 -- ms without any call from any node
local STAMP = 100 -- ms between writes of the time last seen

local call = redis.call
local me = ARGV[2]
local batch = cmsgpack.unpack(ARGV[3])
local entering = batch[1] and batch[1][1] == 'enter'
local ops = {}

local realm = call('HMGET', key.realm, 'format', 'seen', 'lost')
if realm[1] and realm[1] ~= FORMAT then
  return redis.error_reply('FORMAT ' .. realm[1])
end

-- Realm time is Redis's clock less every outage. All deadlines are in realm time, so an outage
-- stops every game's clock without a write to any game.
local time = call('TIME')
local micros = time[1] * 1000000 + time[2]
local wall = math.floor(micros / 1000)
local lost = tonumber(realm[3]) or 0
local gap = wall - (tonumber(realm[2]) or wall)
if gap > OUTAGE or gap < 0 then lost = lost + gap - STAMP end
-- An attempt to enter is no end to an outage: it may yet fail for want of replicas.
if not realm[1] or (not entering and (gap >= STAMP or gap < 0 or ARGV[4] == '1')) then
  call('HSET', key.realm, 'format', FORMAT, 'seen', wall, 'lost', lost)
end
local now = wall - lost

local others, alone, member = {}, true, false
for _, node in ipairs(call('ZRANGE', key.nodes, 0, -1)) do
  if node == me then member = true else others[node], alone = true, false end
end

local mail = {}

local function post(node, item)
  if node ~= me and not others[node] then return end
  local items = mail[node]
  if items then items[#items + 1] = item else mail[node] = { item } end
end

-- Posts an item once to each other node that hosts one of the players or a watcher of the game.
local function tell(item, game, first, second)
  local nodes = {}
  local function add(found)
    for _, node in ipairs(found) do nodes[node] = true end
  end
  if game then add(call('HKEYS', key.watchers(game))) end
  if first then add(call('SMEMBERS', key.online(first))) end
  if second then add(call('SMEMBERS', key.online(second))) end
  nodes[me] = nil
  for node in pairs(nodes) do post(node, item) end
end
