-- Reading and writing games. A record is opaque here: a write says what it means for the indexes.
-- A write is {game, old record or false, new record, first player, second player, effects or nil};
-- games/effects.py and store/shapes.py describe the effects.

local PEOPLE = 100000 -- A live game with a person in it ranks at least this high.

local function stage_is_free()
  if call('ZCOUNT', key.live, PEOPLE, '+inf') > 0 then return false end
  local latest = call('LINDEX', key.exhibitions, 0)
  return not (latest and call('ZSCORE', key.live, cmsgpack.unpack(latest)[1]))
end

-- Returns nothing if the write may go ahead, or else {why, player}.
local function objection(write)
  if call('GET', key.game(write[1])) ~= write[2] then return { 'conflict' } end
  local effects = write[6]
  if not effects then return end
  if effects.ratings and not ratings_unchanged(effects.ratings) then return { 'conflict' } end
  for player, was_online in pairs(effects.present or {}) do
    if is_online(player) ~= was_online then return { 'conflict' } end
  end
  local start = effects.start
  if not start then return end
  for _, player in ipairs(start.players) do
    if start.match and match_of(player) then return { 'busy', player } end
    if start.limit and call('HEXISTS', key.seated(player), write[1]) == 0
      and call('HLEN', key.seated(player)) >= start.limit then
      return { 'full', player }
    end
  end
  if start.ticket then
    local ticket = read_ticket(start.players[1])
    if not ticket or ticket.id ~= start.ticket then return { 'conflict' } end
  end
  if start.exhibitions and not stage_is_free() then return { 'conflict' } end
end

local function exhibit(game, first, second, kept)
  local length = call('LPUSH', key.exhibitions, cmsgpack.pack({ game, first, second }))
  for _ = kept + 1, length do
    local old = cmsgpack.unpack(call('RPOP', key.exhibitions))
    call('DEL', key.game(old[1]))
    call('ZREM', key.history(old[2]), old[1])
    call('ZREM', key.history(old[3]), old[1])
  end
end

local function seat(game, first, second, start)
  for _, player in ipairs(start.players) do
    call('HSET', key.seated(player), game, start.timed and 1 or 0)
    if start.match then
      drop_ticket(read_ticket(player))
      call('HSET', key.player(player), 'match', game, 'last', player == first and second or first)
    end
    if start.timed and not is_online(player) then call('ZADD', key.recheck, now, game) end
  end
  if start.invite then call('SET', key.invite(start.invite[1]), game, 'PX', start.invite[2]) end
  if start.exhibitions then exhibit(game, first, second, start.exhibitions) end
end

-- A score files the game in the index, false takes it out, and nil leaves it as it is.
local function file(index, game, score)
  if score then
    call('ZADD', index, score, game)
  elseif score == false then
    call('ZREM', index, game)
  end
end

local function apply(write)
  local game, old, new, first, second, effects = unpack(write, 1, 6)
  if new ~= old then
    call('SET', key.game(game), new, 'KEEPTTL')
    if not alone then tell({ 'game', new }, game, first, second) end
  end
  if not effects then return end
  file(key.due, game, effects.due)
  file(key.live, game, effects.live)
  for lane, score in pairs(effects.turns or {}) do file(key.turns(lane), game, score) end
  if effects.present then call('ZREM', key.recheck, game) end
  if effects.start then seat(game, first, second, effects.start) end
  if effects.finish then settle(game, effects.finish, effects.ratings) end
end

-- save(write, another or nil) -> true once both are applied, or {why, player} and neither is
function ops.save(write, another)
  local refusal = objection(write) or (another and objection(another))
  if refusal then return refusal end
  if another then apply(another) end -- First, so that a new game exists before it is named.
  apply(write)
  return true
end

-- replace({game, old, new, first player, second player, game, old, ...}) -> for each, true if applied
-- Writes with no effects, to unfinished games: MSET would take the expiry off a finished one.
function ops.replace(fields)
  local keys, applied, changes, taken = {}, {}, {}, {}
  for i = 1, #fields / 5 do keys[i] = key.game(fields[5 * i - 4]) end
  local found = call('MGET', unpack(keys))
  for i, game in ipairs(keys) do
    local at = 5 * i - 4
    applied[i] = found[i] == fields[at + 1] and not taken[game]
    if applied[i] then
      local count = #changes
      changes[count + 1], changes[count + 2], taken[game] = game, fields[at + 2], true
      if not alone then tell({ 'game', fields[at + 2] }, fields[at], fields[at + 3], fields[at + 4]) end
    end
  end
  if changes[1] then call('MSET', unpack(changes)) end
  return applied
end

-- load(game) -> its record, or false
function ops.load(game)
  return call('GET', key.game(game))
end

-- invite(code) -> the game's id, or false
function ops.invite(code)
  return call('GET', key.invite(code))
end

-- online(players) -> for each, whether any node hosts them
function ops.online(players)
  local found = {}
  for i, player in ipairs(players) do found[i] = is_online(player) end
  return found
end

-- live(page numbers, page size) -> {total, best game, may an exhibition start, pages}
-- where a page lists {record, watchers}.
function ops.live(numbers, size)
  local pages = {}
  for i, number in ipairs(numbers) do
    local page = {}
    for _, game in ipairs(call('ZRANGE', key.live, (number - 1) * size, number * size - 1, 'REV')) do
      local record = call('GET', key.game(game))
      if record then
        page[#page + 1] = { record, count_watchers(game) }
      else
        call('ZREM', key.live, game)
      end
    end
    pages[i] = page
  end
  local best = call('ZRANGE', key.live, 0, 0, 'REV')[1] or false
  return { call('ZCARD', key.live), best, stage_is_free(), pages }
end
