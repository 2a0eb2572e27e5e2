-- Matchmaking. The choice is made here, so that seekers on many nodes never race for one opponent.

local NEAREST = 3 -- tickets looked at above, and below, a rating
local WINDOW, WIDEST = 100, 700 -- rating gap allowed at first, and just before anyone will do
local SILENT = 2000 -- ms without a heartbeat before a node's tickets are passed over
local RETRY = 1000

-- When two tickets become a fair pair. The window is that of whoever has waited longer.
local function ready_at(ticket, other, gap, widen)
  local share = math.min(1, math.max(0, gap - WINDOW) / (WIDEST - WINDOW))
  if share == 0 then return now end
  return math.min(ticket.since, other.since) + math.ceil(share * widen)
end

local function nearest(pool, rating)
  local found = call('ZRANGE', pool, 0, NEAREST)
  if #found <= NEAREST then return found end -- That is the whole pool.
  found = call('ZRANGE', pool, rating, '+inf', 'BYSCORE', 'LIMIT', 0, NEAREST)
  local below = call('ZRANGE', pool, '(' .. rating, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, NEAREST)
  for _, player in ipairs(below) do found[#found + 1] = player end
  return found
end

local silent = { [me] = false } -- by node

local function is_silent(node)
  if silent[node] == nil then
    silent[node] = (tonumber(call('ZSCORE', key.nodes, node)) or 0) < now - SILENT
  end
  return silent[node]
end

-- Returns the best pair among tickets of one kind, or nil and the time when there may be one.
local function best_pair(ticket, kind, search)
  local best, retry, last
  for _, variant in ipairs(search.variants) do
    local rating, pool = ticket.entries[variant], pool_of(ticket, variant, kind)
    for _, player in ipairs(nearest(pool, rating)) do
      local other = read_ticket(player)
      if other and other.entries[variant] then
        last = last or call('HGET', key.player(ticket.player), 'last')
        local gap = math.abs(other.entries[variant] - rating)
        local ready = kind == ticket.kind and ready_at(ticket, other, gap, search.widen) or now
        if is_silent(other.node) then ready = math.max(ready, now + RETRY) end
        local cost = gap + (player == last and 1e6 or 0)
        if ready > now then
          retry = math.min(retry or ready, ready)
        elseif not best or cost < best.cost or (cost == best.cost and other.since < best.other.since) then
          best = { other = other, variant = variant, cost = cost }
        end
      else
        call('ZREM', pool, player)
      end
    end
  end
  return best, retry
end

-- The first item of a packed rating, rounded; nothing if there is none or it cannot be read.
local function points(player, variant)
  local rating = unpacked(call('HGET', key.player(player), 'rating:' .. variant))
  local value = rating and tonumber(rating[1])
  return value and math.floor(value + 0.5)
end

local function entrant(ticket, variant)
  local name, password, rating, lead = unpack(
    call('HMGET', key.player(ticket.player), 'name', 'password', 'rating:' .. variant, 'lead:' .. variant))
  return { ticket.id, { ticket.player, name or '', ticket.kind, password and true }, rating, tonumber(lead) or 0 }
end

-- seek(ticket, search); store/script_args.py describes both.
--   -> {'paired', variant, this entrant, the other}, each {ticket, identity, rating, lead}
--    | {'waiting', when to search again or false}
--    | {'over', the player's matchmade game or false}
-- Paired tickets leave the pools but stay stored, so that either can still be cancelled until the
-- write that makes their game takes both.
function ops.seek(ticket, search)
  local old = read_ticket(ticket.player)
  if not may_play(ticket.player) then
    drop_ticket(old)
    return { 'over', false }
  end
  local same = old and old.id == ticket.id
  if search.attempt == 'again' and not same then return { 'over', false } end
  if search.attempt == 'renewal' and old and not same then return { 'over', false } end
  local busy = match_of(ticket.player)
  if busy then
    if same then drop_ticket(old) end
    return { 'over', busy }
  end
  if old then
    if not same then post(old.node, { 'unseeked', old.player, old.id }) end
    leave_pools(old)
  end

  ticket.node, ticket.entries = me, {}
  for _, variant in ipairs(search.variants) do
    ticket.entries[variant] = points(ticket.player, variant) or search.unrated
  end
  write_ticket(ticket)
  local best, retry = best_pair(ticket, ticket.kind, search)
  if not best and search.bots then best = best_pair(ticket, 'bot', search) end
  if best then
    leave_pools(best.other)
    return { 'paired', best.variant, entrant(ticket, best.variant), entrant(best.other, best.variant) }
  end
  enter_pools(ticket)
  return { 'waiting', retry or false }
end

-- pair_with({id, player, kind, clock}, the other player, variant)
--   -> {'paired', ...} or {'over', ...}, as `seek` gives them. It changes nothing.
function ops.pair_with(own, player, variant)
  local busy, other = match_of(own.player), read_ticket(player)
  if busy or not (other and other.clock == own.clock and other.entries[variant]) then
    return { 'over', busy }
  end
  return { 'paired', variant, entrant(own, variant), entrant(other, variant) }
end
