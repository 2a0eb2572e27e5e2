-- Matchmaking. The choice is made here, so that seekers on many nodes never race for one opponent.

local NEAREST = 3 -- tickets looked at above, and below, a rating
local WINDOW, WIDEST = 100, 700 -- rating gap allowed at first, and just before anyone will do
local SILENT = 2000 -- ms without a heartbeat before a node's tickets are passed over
local RETRY = 1000

-- When two tickets become a fair pair. The window is that of whoever has waited longer.
local function ready_at(ticket, other, gap, terms)
  local share = math.min(1, math.max(0, gap - WINDOW) / (WIDEST - WINDOW))
  if share == 0 then return now end
  return math.min(ticket.since, other.since) + math.ceil(share * terms.widen)
end

local function nearest(pool, rating)
  local found = call('ZRANGE', pool, rating, '+inf', 'BYSCORE', 'LIMIT', 0, NEAREST)
  local below = call('ZRANGE', pool, '(' .. rating, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, NEAREST)
  for _, player in ipairs(below) do found[#found + 1] = player end
  return found
end

-- Returns the best pair among tickets of one kind, or nil and the time when there may be one.
local function search(ticket, kind, terms)
  local best, retry
  local last = call('HGET', key.player(ticket.player), 'last')
  for _, variant in ipairs(terms.variants) do
    local rating = ticket.entries[variant].rating
    for _, player in ipairs(nearest(pool_of(ticket, variant, kind), rating)) do
      local other = read_ticket(player)
      local gap = math.abs(other.entries[variant].rating - rating)
      local ready = kind == ticket.kind and ready_at(ticket, other, gap, terms) or now
      local beat = tonumber(call('ZSCORE', key.nodes, other.node)) or 0
      if other.node ~= me and beat < now - SILENT then ready = math.max(ready, now + RETRY) end
      local cost = gap + (player == last and 1e6 or 0)
      if ready > now then
        retry = math.min(retry or ready, ready)
      elseif not best or cost < best.cost or (cost == best.cost and other.since < best.other.since) then
        best = { other = other, variant = variant, cost = cost }
      end
    end
  end
  return best, retry
end

local function lead(ticket, variant)
  return tonumber(call('HGET', key.player(ticket.player), 'lead:' .. variant)) or 0
end

local function pair(first, second, variant, terms)
  local ahead = lead(first, variant) - lead(second, variant)
  if ahead > 0 or (ahead == 0 and terms.coin) then first, second = second, first end
  local one, two = first.entries[variant], second.entries[variant]
  -- A record ends with its two seats, so joining the bytes makes a whole one.
  local record = terms.heads[variant] .. one.seat .. two.seat
  local start = { players = { first.player, second.player }, timed = true, match = true }
  local effects = { start = start, due = terms.due, live = one.weight + two.weight }
  apply({ terms.game, false, record, first.player, second.player, effects })
  return record
end

-- seek(ticket, terms) -> {'matched', record} | {'waiting', when to ask again or false}
--                      | {'busy', game} | {'gone'}; store/shapes.py describes the arguments.
function ops.seek(ticket, terms)
  local old = read_ticket(ticket.player)
  if terms.again and not (old and old.id == ticket.id) then return { 'gone' } end
  if terms.renewal and old and old.id ~= ticket.id then return { 'gone' } end
  local busy = match_of(ticket.player)
  if busy then return { 'busy', busy } end
  if old and old.id ~= ticket.id then post(old.node, { 'unseeked', old.player, old.id }) end
  drop_ticket(old)

  ticket.node = me
  local best, retry = search(ticket, ticket.kind, terms)
  if not best and terms.bots then best = search(ticket, 'bot', terms) end
  if best then return { 'matched', pair(ticket, best.other, best.variant, terms) } end
  put_ticket(ticket)
  return { 'waiting', retry or false }
end
