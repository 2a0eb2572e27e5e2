-- The other nodes, and the mail to them, which batch.lua puts in their inboxes at the end.
-- An item is {kind, fields...}; store/events.py reads them.

local FEW_NODES = 8

local nodes, others, alone, member = call('ZRANGE', key.nodes, 0, -1), {}, true, false
for _, node in ipairs(nodes) do
  if node == me then member = true else others[node], alone = true, false end
end

local mail = {}

local function post(node, item)
  if node ~= me and not others[node] then return end
  local items = mail[node]
  if not items then
    mail[node] = { item }
  elseif items[#items] ~= item then
    items[#items + 1] = item
  end
end

local function post_to_all(item)
  post(me, item)
  for node in pairs(others) do post(node, item) end
end

local function post_to_others(nodes, item)
  for i = 1, #nodes do
    if nodes[i] ~= me then post(nodes[i], item) end
  end
end

-- Posts an item once to each other node that hosts one of the players or a watcher of the game.
local function tell(item, game, first, second)
  if game then post_to_others(call('HKEYS', key.watchers(game)), item) end
  if first or second then
    post_to_others(call('SUNION', key.online(first or second), key.online(second or first)), item)
  end
end

-- Posts stored games, in their order: {game, record, first player, second player, game, ...}.
-- With many games and few nodes it is cheaper to ask about each node than about each game.
local function post_games(stored)
  local count = #stored / 4
  if count <= #nodes or #nodes > FEW_NODES then
    for i = 1, #stored, 4 do tell({ 'game', stored[i + 1] }, stored[i], stored[i + 2], stored[i + 3]) end
    return
  end
  local games, players = {}, {}
  for i = 1, count do
    games[i], players[2 * i - 1], players[2 * i] = stored[4 * i - 3], stored[4 * i - 1] or '', stored[4 * i] or ''
  end
  for node in pairs(others) do
    local watched = call('SMISMEMBER', key.watched(node), unpack(games))
    local hosted = call('SMISMEMBER', key.hosted(node), unpack(players))
    for i = 1, count do
      if watched[i] + hosted[2 * i - 1] + hosted[2 * i] > 0 then post(node, { 'game', stored[4 * i - 2] }) end
    end
  end
end
