-- The other nodes, and the mail to them, which batch.lua puts in their inboxes at the end.
-- An item is {kind, fields...}; store/events.py reads them.

local others, alone, member = {}, true, false
for _, node in ipairs(call('ZRANGE', key.nodes, 0, -1)) do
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
