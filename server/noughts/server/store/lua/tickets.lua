-- A seeker's ticket, and its entries in the pools that others search.
-- A ticket is {id, player, kind, clock, since, node, entries: each variant's rating}.

local AFTER_PEOPLE = 2 ^ 44 -- in the list of seekers, more than any time in ms

local tickets = {} -- by player, those that this call has read or written; false for none or a damaged one

local function read_ticket(player)
  if tickets[player] == nil then
    local ticket = unpacked(call('MGET', key.ticket(player))[1])
    tickets[player] = ticket and type(ticket.entries) == 'table' and ticket or false
  end
  return tickets[player]
end

local function write_ticket(ticket)
  call('SET', key.ticket(ticket.player), cmsgpack.pack(ticket))
  tickets[ticket.player] = ticket
end

local function pool_of(ticket, variant, kind)
  return key.pool(variant .. ':' .. ticket.clock .. ':' .. kind)
end

local function enter_pools(ticket)
  call('ZADD', key.seekers, ticket.since + (ticket.kind == 'human' and 0 or AFTER_PEOPLE), ticket.player)
  for variant, rating in pairs(ticket.entries) do
    call('ZADD', pool_of(ticket, variant, ticket.kind), rating, ticket.player)
  end
end

local function leave_pools(ticket)
  for variant in pairs(ticket.entries) do
    call('ZREM', pool_of(ticket, variant, ticket.kind), ticket.player)
  end
end

local function drop_ticket(ticket)
  if not ticket then return end
  call('DEL', key.ticket(ticket.player))
  call('ZREM', key.seekers, ticket.player)
  tickets[ticket.player] = false
  leave_pools(ticket)
end

-- The player's matchmade game, or false. One that is set aside or lost keeps nobody from another.
local function match_of(player)
  local game = call('HGET', key.player(player), 'match')
  return game and call('SISMEMBER', key.aside, game) == 0 and record_of(game) and game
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

-- release(player, ticket id)
function ops.release(player, id)
  local ticket = read_ticket(player)
  if ticket and ticket.id == id then post(ticket.node, { 'released', player, id }) end
end
