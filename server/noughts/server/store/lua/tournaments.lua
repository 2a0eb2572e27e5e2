-- Tournaments. Each is a log of entries, which only Python reads (tournament/entries.py), and a
-- hash with its summary and its lease. One that is unfinished is in `key.steps`.
--
-- A node takes a tournament for one step at a time. Each taking has a new lease number, and the
-- step's writes need the latest. So a node that was slow or cut off can pair nobody.

local GATHER = 50 -- ms from an entry to the step that it causes, in which more may come
local STEPS = 16 -- most tournaments handed out in one call
local MINUTE = 60000
local LISTED = 50 -- tournaments shown of a player's own, and of the finished ones

local function is_unfinished(id)
  return call('ZSCORE', key.steps, id) ~= false
end

-- The members of a set of tournaments that are unfinished. The others are taken out.
local function unfinished_in(set)
  local found = {}
  for _, id in ipairs(call('SMEMBERS', set)) do
    if is_unfinished(id) then found[#found + 1] = id else call('SREM', set, id) end
  end
  return found
end

local function add_to_list(list, id, keep)
  call('ZADD', list, wall, id)
  call('ZREMRANGEBYSCORE', list, 0, wall - keep)
  call('PEXPIRE', list, keep)
end

local function wake(id)
  if (tonumber(call('HGET', key.tournament(id), 'until')) or 0) > now then
    call('HSET', key.tournament(id), 'woken', 1)
  else
    call('ZADD', key.steps, 'XX', 'LT', now + GATHER, id)
  end
end

local function holds(id, lease)
  return is_unfinished(id) and tonumber(call('HGET', key.tournament(id), 'lease')) == lease
end

-- Whether a step may still seat these players. It has seen all who stopped before it began.
local function may_seat(id, lease, players)
  local stopped = call('SMISMEMBER', key.stopped(id), unpack(players))
  return holds(id, lease) and stopped[1] + stopped[2] == 0
end

-- A tournament makes games with no command, so each seat is charged to the address from which its
-- player entered, and an engine's to the organiser's. An address's quota is the time until which
-- it has paid: a minute's worth may be owed, and after that its games begin at an even pace.
local function quotas_of(id, players)
  local first, second, organiser = unpack(call('HMGET', key.addresses(id), players[1], players[2], 'organiser'))
  return key.quota('seats:' .. (first or organiser or '')), key.quota('seats:' .. (second or organiser or ''))
end

local function paid_until(quota)
  return math.max(now, tonumber(call('GET', quota)) or 0)
end

-- One address that may is enough, so that nobody waits because of what others have used.
local function may_afford(id, players, cost)
  local first, second = quotas_of(id, players)
  return math.min(paid_until(first), paid_until(second)) + 2 * cost <= now + MINUTE
end

local function charge_seats(id, players, cost)
  for _, quota in ipairs({ quotas_of(id, players) }) do
    call('SET', quota, math.min(paid_until(quota) + cost, now + MINUTE), 'PX', MINUTE)
  end
end

local function log_result(id, entry)
  if is_unfinished(id) then
    call('RPUSH', key.log(id), entry)
    wake(id)
  end
end

local function close(id, invite, keep, is_listed)
  call('ZREM', key.steps, id)
  call('ZREM', key.open_tournaments, id)
  call('DEL', key.stopped(id), key.addresses(id))
  for _, name in ipairs({ key.tournament(id), key.log(id), key.tournament_invite(invite) }) do
    call('PEXPIRE', name, keep)
  end
  if is_listed then add_to_list(key.finished_tournaments, id, keep) end
end

-- create_tournament(id, its first entries, a `NewTournament`)
--   -> true, or why not: 'older', 'gone', 'invite', 'site', 'player' or 'address'
function ops.create_tournament(id, entries, new)
  if format ~= FORMAT then return 'older' end
  if not may_play(new.organiser) then return 'gone' end
  if call('EXISTS', key.tournament_invite(new.invite)) == 1 then return 'invite' end
  if call('ZCARD', key.steps) >= new.most then return 'site' end
  for _, limit in ipairs(new.limits) do
    if #unfinished_in(key.organised(limit[2])) >= limit[3] then return limit[1] end
  end
  for _, limit in ipairs(new.limits) do
    call('SADD', key.organised(limit[2]), id)
    call('PEXPIRE', key.organised(limit[2]), new.keep)
  end
  call('RPUSH', key.log(id), unpack(entries))
  call('HSET', key.tournament(id), 'summary', new.summary, 'summed', #entries)
  call('SET', key.tournament_invite(new.invite), id)
  call('ZADD', key.steps, now, id)
  if new.public then call('ZADD', key.open_tournaments, wall, id) end
  add_to_list(key.tournaments_of(new.organiser), id, new.keep)
  keep_for_good(new.organiser)
  call('HSET', key.addresses(id), 'organiser', new.address)
  return true
end

-- append(id, entries, an `Effects`) -> true, or why not: 'stale', 'gone' or 'entered'
function ops.append(id, entries, effects)
  if not is_unfinished(id) or (effects.lease and not holds(id, effects.lease)) then return 'stale' end
  if effects.enters then
    local player, most, keep = unpack(effects.enters)
    local entered = key.entered(player)
    if not may_play(player) then return 'gone' end
    if call('SISMEMBER', entered, id) == 0 and #unfinished_in(entered) >= most then return 'entered' end
    call('SADD', entered, id)
    call('PEXPIRE', entered, keep)
    add_to_list(key.tournaments_of(player), id, keep)
    keep_for_good(player)
    tell({ 'entered', player, id }, nil, player)
  end
  if effects.stops then call('SADD', key.stopped(id), effects.stops) end
  if effects.leaves then call('SREM', key.entered(effects.leaves), id) end
  for _, entry in ipairs(entries) do call('RPUSH', key.log(id), entry) end
  if effects.closes then
    local summary, invite, keep, is_listed = unpack(effects.closes)
    call('HSET', key.tournament(id), 'summary', summary, 'summed', call('LLEN', key.log(id)) - 1)
    close(id, invite, keep, is_listed)
  else
    wake(id)
  end
  return true
end

-- entering_from(id, player, address hash)
function ops.entering_from(id, player, address)
  if is_unfinished(id) then call('HSET', key.addresses(id), player, address) end
end

-- read_log(id, first index, count) -> entries
function ops.read_log(id, start, count)
  return call('LRANGE', key.log(id), start, start + count - 1)
end

-- set_summary(id, how many entries it sums up, summary)
function ops.set_summary(id, length, summary)
  if length > (tonumber(call('HGET', key.tournament(id), 'summed')) or length) then
    call('HSET', key.tournament(id), 'summary', summary, 'summed', length)
  end
end

-- tournament_invite(code) -> the tournament's id, or false
function ops.tournament_invite(code)
  return call('GET', key.tournament_invite(code))
end

-- tournaments(player, most of the open ones) -> summaries: {open, finished, the player's own}
function ops.tournaments(player, most)
  local lists = {}
  for i, list in ipairs({ key.open_tournaments, key.finished_tournaments, key.tournaments_of(player) }) do
    lists[i] = {}
    for _, id in ipairs(call('ZRANGE', list, 0, (i == 1 and most or LISTED) - 1, 'REV')) do
      local summary = call('HGET', key.tournament(id), 'summary')
      if summary then table.insert(lists[i], summary) else call('ZREM', list, id) end
    end
  end
  return lists
end

-- take_steps(lease in ms) -> {{id, lease number} for each that is due, when the next is}
function ops.take_steps(lease)
  local taken = {}
  for i, id in ipairs(call('ZRANGE', key.steps, 0, now, 'BYSCORE', 'LIMIT', 0, STEPS)) do
    call('ZADD', key.steps, now + lease, id)
    call('HSET', key.tournament(id), 'until', now + lease, 'woken', 0)
    call('DEL', key.stopped(id))
    taken[i] = { id, call('HINCRBY', key.tournament(id), 'lease', 1) }
  end
  return { taken, tonumber(call('ZRANGE', key.steps, 0, 0, 'WITHSCORES')[2]) or false }
end

-- end_step(id, lease number, when the next step is due)
function ops.end_step(id, lease, due)
  if not holds(id, lease) then return end
  if call('HGET', key.tournament(id), 'woken') == '1' then due = math.min(due, now + GATHER) end
  call('HDEL', key.tournament(id), 'until')
  call('ZADD', key.steps, due, id)
end

-- drop_tournament(id): forget one whose log is gone.
function ops.drop_tournament(id)
  if call('EXISTS', key.log(id)) == 1 then return end
  call('ZREM', key.steps, id)
  call('DEL', key.tournament(id), key.stopped(id), key.addresses(id))
end

-- lost_games(games) -> those that are gone or set aside
function ops.lost_games(games)
  local lost = {}
  for _, game in ipairs(games) do
    if call('EXISTS', key.game(game)) == 0 or call('SISMEMBER', key.aside, game) == 1 then
      lost[#lost + 1] = game
    end
  end
  return lost
end
