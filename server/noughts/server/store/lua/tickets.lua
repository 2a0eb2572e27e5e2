-- A seeker's ticket, and its entries in the pools that others search.

local function read_ticket(player)
  local packed = call('GET', key.ticket(player))
  return packed and cmsgpack.unpack(packed)
end

local function pool_of(ticket, variant, kind)
  return key.pool(variant .. ':' .. ticket.clock .. ':' .. kind)
end

local function put_ticket(ticket)
  call('SET', key.ticket(ticket.player), cmsgpack.pack(ticket))
  for variant, entry in pairs(ticket.entries) do
    call('ZADD', pool_of(ticket, variant, ticket.kind), entry.rating, ticket.player)
  end
end

local function drop_ticket(ticket)
  if not ticket then return end
  call('DEL', key.ticket(ticket.player))
  for variant in pairs(ticket.entries) do
    call('ZREM', pool_of(ticket, variant, ticket.kind), ticket.player)
  end
end

local function match_of(player)
  return call('HGET', key.player(player), 'match')
end

-- unseek(player, ticket id or nil for any) -> the player's matchmade game, or false
function ops.unseek(player, id)
  local ticket = read_ticket(player)
  if ticket and (not id or ticket.id == id) then
    drop_ticket(ticket)
    post(ticket.node, { 'unseeked', player, ticket.id })
  end
  return match_of(player)
end
