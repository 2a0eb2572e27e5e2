-- Reading and writing games. This file uses what the earlier ones in store/script.py define.
-- A record is never unpacked here: a write says what it means for the indexes.
-- A write is six values, which store/script_args.py describes:
--   game, old record or false, new record, first player, second player, updates or false

local NOBODY = {}
local to_post = {} -- the stored games that other nodes may need, for post_games in mail.lua

local function post_later(game, record, first, second)
  local last = #to_post
  to_post[last + 1], to_post[last + 2], to_post[last + 3], to_post[last + 4] = game, record, first, second
end

-- Returns nothing if what the updates require is so, or else {why, player}.
local function rejection(game, updates)
  if updates.ratings and not ratings_unchanged(updates.ratings) then return { 'conflict' } end
  if updates.online then
    for player, was_online in pairs(updates.online) do
      if is_present(player) ~= was_online then return { 'unmet' } end
    end
  end
  if updates.present and not is_present(updates.present) then return { 'absent', updates.present } end
  if updates.only_exhibition and has_exhibition(unpack(updates.only_exhibition)) then
    return { 'unmet' }
  end
  if updates.tickets then
    for player, id in pairs(updates.tickets) do
      local ticket = read_ticket(player)
      if not ticket or ticket.id ~= id then return { 'unmet' } end
    end
  end
  if updates.seating and not may_seat(unpack(updates.seating)) then return { 'unmet' } end
  if updates.seat_cost and not may_afford(updates.seating[1], updates.seating[3], updates.seat_cost) then
    return { 'unmet' }
  end
  if updates.upgraded and format ~= FORMAT then return { 'older' } end
  local refused = updates.challenge and challenge_rejection(updates.challenge)
  if refused then return refused end
  local spawn = updates.spawn
  if spawn then
    return record_of(spawn[1]) and { 'conflict' } or rejection(spawn[1], spawn[6])
  end
  return updates.start and start_rejection(game, updates.start, updates.tickets or NOBODY)
end

local function apply(game, old, new, first, second, updates)
  -- The spawn comes first, so that a new game exists before it is named.
  if updates.spawn then apply(unpack(updates.spawn)) end
  if new ~= old then
    call('SET', key.game(game), new, 'KEEPTTL')
    if not alone then post_later(game, new, first, second) end
  end
  set_score(key.due, game, updates.due)
  if updates.live then set_live(game, unpack(updates.live)) end
  if updates.turns then
    for queue, score in pairs(updates.turns) do set_score(key.turns(queue), game, score) end
  end
  if updates.online then
    call('ZREM', key.recheck, game)
    call('SREM', key.aside, game)
  end
  if updates.recheck then call('ZADD', key.recheck, now, game) end
  if updates.offer then set_offer(game, unpack(updates.offer)) end
  if updates.start then start_game(game, first, second, updates.start, updates.tickets or NOBODY) end
  if updates.challenge then count_challenge(updates.challenge.from, updates.challenge.to, 1) end
  if updates.accepted then count_challenge(updates.accepted[1], updates.accepted[2], -1) end
  if updates.seating then call('RPUSH', key.log(updates.seating[1]), updates.seating[4]) end
  if updates.seat_cost then charge_seats(updates.seating[1], updates.seating[3], updates.seat_cost) end
  if updates.result then log_result(unpack(updates.result)) end
  if updates.finish then finish_game(game, updates.finish, updates.ratings) end
end

-- One write with updates. A failure is kept to that write, and the result says if it was stored.
local function save_with_updates(game, old, new, first, second, updates)
  local ok, result = pcall(rejection, game, updates)
  if ok and result then return result end
  if ok then ok, result = pcall(apply, game, old, new, first, second, updates) end
  if ok then return true end
  report('save ' .. game, result)
  return new ~= old and record_of(game) == new or { 'failed' }
end

-- save({the six values of a write, those of the next, ...})
--   -> for each, true if it was applied, or a rejection:
--      {'conflict'}      the record or a rating is no longer the one that the write is based on
--      {'unmet'}         a ticket, a player's presence, a lease or the right to exhibit has changed,
--                        or a tournament's game must wait for its players' quota
--      {'gone', player}  the player is banned, or no longer stored
--      {'busy', player}  the player has a matchmade game
--      {'contest', player}  the player has a tournament's game
--      {'full', player}  the player has too many unfinished games
--      {'absent', player}  the player who offered the rematch has left
--      {'older'}         a server of format 1 is still running
--      one of those in challenges.lua
--      {'failed'}        see the errors
function ops.save(fields)
  local keys, results = {}, {}
  for i = 1, #fields / 6 do keys[i] = key.game(fields[6 * i - 5]) end
  local stored = call('MGET', unpack(keys))
  local latest, unwritten = {}, {} -- records by key: the newest, and those left for the MSET
  for i, name in ipairs(keys) do
    local game, old, new, first, second, updates = unpack(fields, 6 * i - 5, 6 * i)
    if (latest[name] or stored[i]) ~= old then
      results[i] = { 'conflict' }
    elseif updates then
      results[i] = save_with_updates(game, old, new, first, second, updates)
      if results[i] == true and new ~= old then latest[name], unwritten[name] = new, nil end
    else
      results[i], latest[name], unwritten[name] = true, new, new
      if not alone then post_later(game, new, first, second) end
    end
  end
  local pairs_to_set, count = {}, 0
  for name, record in pairs(unwritten) do
    pairs_to_set[count + 1], pairs_to_set[count + 2], count = name, record, count + 2
  end
  if count > 0 then call('MSET', unpack(pairs_to_set)) end
  local ok, failure = pcall(post_games, to_post)
  if not ok then -- The games are stored, so it is better to tell too many nodes than too few.
    report('post', failure)
    for i = 1, #to_post, 4 do post_to_others(nodes, { 'game', to_post[i + 1] }) end
  end
  to_post = {}
  return results
end

-- load(game) -> its record, or false
ops.load = record_of

-- invite(code) -> the game's id, or false
function ops.invite(code)
  return call('GET', key.invite(code))
end

-- set_aside(game, the record that cannot be read)
-- It stays in `due`, so that any server which can read it takes it up again.
function ops.set_aside(game, record)
  if record_of(game) == record and call('ZSCORE', key.due, game) then
    call('SADD', key.aside, game)
    call('ZREM', key.live, game)
  end
end
