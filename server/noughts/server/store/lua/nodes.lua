-- Membership: heartbeats, clearing up after dead nodes, and handing out what is due.

local CHUNK = 200 -- most items of one kind in one tick, so that Redis is never held for long

-- Clears part of what a dead node left behind. Returns whether there may be more.
local function bury()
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
    post(me, { 'watchers', game })
    for other in pairs(others) do post(other, { 'watchers', game }) end
  end
  if #players + #games == 0 then call('SREM', key.dead, node) end
  return true
end

local function expel(node)
  call('ZREM', key.nodes, node)
  call('SADD', key.dead, node)
  call('DEL', key.inbox(node))
  others[node], mail[node] = nil, nil
end

-- enter(): the first operation of a node.
function ops.enter()
  call('ZADD', key.nodes, now, me)
end

-- retire(node): this node as it stops, or its own former self.
function ops.retire(node)
  expel(node)
end

-- tick(lanes, node timeout, lease) -> {records to review, records with an engine to move, next due}
-- What is handed out stays filed, one lease later, in case this node dies with it.
function ops.tick(lanes, timeout, lease)
  call('ZADD', key.nodes, 'XX', now, me)
  call('SPUBLISH', key.bell(me), 'ping')
  for _, node in ipairs(call('ZRANGE', key.nodes, 0, now - timeout, 'BYSCORE')) do expel(node) end
  local soonest = bury() and now or false

  local function take(index, records)
    local first = tonumber(call('ZRANGE', index, 0, 0, 'WITHSCORES')[2])
    if not first then return end
    soonest = math.min(soonest or first, first)
    if first > now then return end
    for _, game in ipairs(call('ZRANGE', index, 0, now, 'BYSCORE', 'LIMIT', 0, CHUNK)) do
      local record = call('GET', key.game(game))
      file(index, game, record and now + lease)
      records[#records + 1] = record or nil
    end
  end

  local reviews, turns = {}, {}
  take(key.due, reviews)
  take(key.recheck, reviews)
  for _, lane in ipairs(lanes) do take(key.turns(lane), turns) end
  return { reviews, turns, soonest }
end
