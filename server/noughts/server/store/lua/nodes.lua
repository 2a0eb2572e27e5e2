-- Membership: heartbeats, clearing up after dead nodes, and handing out what is due.

local CHUNK = 200 -- most items of one kind in one tick, so that Redis is never held for long

-- Clears part of what a dead node left behind. Returns whether there may be more.
local function clean_up_node()
  local node = call('SRANDMEMBER', key.dead)
  if not node then return false end
  local players = call('SPOP', key.hosted(node), CHUNK)
  for _, player in ipairs(players) do
    local ticket = read_ticket(player)
    if ticket and ticket.node == node then drop_ticket(ticket) end
    depart(node, player)
  end
  local games = call('SPOP', key.watched(node), CHUNK)
  for _, game in ipairs(games) do
    call('HDEL', key.watchers(game), node)
    post_to_all({ 'watchers', game })
  end
  if #players + #games == 0 then call('SREM', key.dead, node) end
  return true
end

local function remove_node(node)
  call('ZREM', key.nodes, node)
  call('SADD', key.dead, node)
  call('DEL', key.inbox(node))
  others[node], mail[node] = nil, nil
  if node ~= me then post(me, { 'node_left' }) end
  for other in pairs(others) do post(other, { 'node_left' }) end
end

-- A node's id begins with the format that it writes. Format 1's servers can read format 2's
-- records, but stop when the realm says "2", so it says that only once the last of them has left.
local function upgrade_format()
  for node in pairs(others) do
    if node:sub(1, #FORMAT + 1) ~= FORMAT .. '-' then return end
  end
  call('HSET', key.realm, 'format', FORMAT)
  post_to_all({ 'node_left' }) -- Format 1's servers removed nodes without saying so.
  post_to_all({ 'upgraded' })
end

-- enter(): the first operation of a node.
function ops.enter()
  call('ZADD', key.nodes, now, me)
end

-- retire(node): this node as it stops, or its own former self.
ops.retire = remove_node

-- count_nodes() -> how many there are, with this one
function ops.count_nodes()
  return call('ZCARD', key.nodes)
end

-- tick(node timeout, lease) -> {games to review, when more is due}; a game is {id, record}
-- What is handed out stays in its index, due one lease later, in case this node dies with it.
function ops.tick(timeout, lease)
  call('ZADD', key.nodes, 'XX', now, me)
  call('SPUBLISH', key.bell(me), 'ping')
  for _, node in ipairs(call('ZRANGE', key.nodes, 0, now - timeout, 'BYSCORE')) do remove_node(node) end
  if format ~= FORMAT then upgrade_format() end
  local soonest = clean_up_node() and now or false

  local reviews = {}
  local function take(index)
    local first = tonumber(call('ZRANGE', index, 0, 0, 'WITHSCORES')[2])
    if not first then return end
    soonest = math.min(soonest or first, first)
    if first > now then return end
    for _, game in ipairs(call('ZRANGE', index, 0, now, 'BYSCORE', 'LIMIT', 0, CHUNK)) do
      if collect(reviews, game) then
        set_score(index, game, now + lease)
      else
        set_score(index, game, false)
        call('SREM', key.aside, game)
      end
    end
  end

  take(key.due)
  take(key.recheck)
  return { reviews, soonest }
end
