-- Which nodes host a player or watch a game.

-- Whether some node has a connection of the player's that answers.
local function is_present(player)
  return call('SDIFF', key.online(player), key.silent(player))[1] ~= nil
end

-- Marks the player's timed games, and those with a challenge or an offer of a rematch, for a look
-- at who is present. Returns all their games that are unfinished or have an offer.
local function recheck(player)
  local seated, games = call('HGETALL', key.seated(player)), {}
  for i = 1, #seated, 2 do
    games[#games + 1] = seated[i]
    if seated[i + 1] == '1' then call('ZADD', key.recheck, now, seated[i]) end
  end
  for _, game in ipairs(call('SMEMBERS', key.offers(player))) do
    if record_of(game) then
      games[#games + 1] = game
      call('ZADD', key.recheck, now, game)
    else
      call('SREM', key.offers(player), game)
    end
  end
  return games
end

-- Notes that a game has a challenge or an offer of a rematch, or none if `receiver` is false.
local function set_offer(game, players, receiver)
  for _, player in ipairs(players) do call(receiver and 'SADD' or 'SREM', key.offers(player), game) end
  if receiver and not is_present(receiver) then call('ZADD', key.recheck, now, game) end
end

-- Lists a player among the bots that take challenges, if they are one, and returns whether so.
local function list_bot(player)
  local said = call('HMGET', key.player(player), 'challenges', 'plays')
  if said[1] ~= '1' or not said[2] or said[2] == '' then return false end
  call('ZADD', key.bots, 'NX', now, player)
  return true
end

local function depart(node, player)
  call('SREM', key.hosted(node), player)
  call('SREM', key.online(player), node)
  call('SREM', key.silent(player), node)
  if is_present(player) then return end
  recheck(player)
  if call('EXISTS', key.online(player)) == 0 then call('ZREM', key.bots, player) end
end

-- arrive(player, whether to take their missed results, the token of a new connection or nil)
--   -> {their games as `recheck` gives them, their missed results, their unfinished tournaments,
--       their identity}, or that token's trouble
-- A game is {game, record}.
function ops.arrive(player, with_missed, token)
  local trouble = token and token_trouble(player, token)
  if trouble then return trouble end
  call('SADD', key.hosted(me), player)
  call('SADD', key.online(player), me)
  local found, missed = {}, {}
  for _, game in ipairs(recheck(player)) do collect(found, game) end
  if with_missed then
    for _, game in ipairs(call('LRANGE', key.missed(player), 0, -1)) do collect(missed, game) end
    call('DEL', key.missed(player))
  end
  list_bot(player)
  return { found, missed, unfinished_in(key.entered(player)), identity(player) }
end

-- leave(player)
function ops.leave(player)
  depart(me, player)
end

-- set_silent(player, whether none of their connections to this node answers)
function ops.set_silent(player, is_silent)
  call(is_silent and 'SADD' or 'SREM', key.silent(player), me)
  -- A connection that answers again has delivered all that it was sent meanwhile.
  if not is_silent then call('DEL', key.missed(player)) end
  recheck(player)
end

-- present(players) -> for each, whether they are
function ops.present(players)
  local found = {}
  for i, player in ipairs(players) do found[i] = is_present(player) end
  return found
end

-- watch(game, change in this node's watchers, its players) -> its record, or false
function ops.watch(game, change, players)
  if change ~= 0 then
    if call('HINCRBY', key.watchers(game), me, change) > 0 then
      call('SADD', key.watched(me), game)
    else
      call('HDEL', key.watchers(game), me)
      call('SREM', key.watched(me), game)
    end
    if not alone then tell({ 'watchers', game }, game, players[1], players[2]) end
  end
  return record_of(game)
end

-- count_watchers(game) -> how many there are on all nodes
function ops.count_watchers(game)
  local total = 0
  for _, count in ipairs(call('HVALS', key.watchers(game))) do total = total + count end
  return total
end

-- whereabouts(players) -> for each, false if absent, or their unfinished games as {game, record}
function ops.whereabouts(players)
  local found = {}
  for i, player in ipairs(players) do
    found[i] = is_present(player) and {}
    for _, game in ipairs(found[i] and call('HKEYS', key.seated(player)) or {}) do
      collect(found[i], game)
    end
  end
  return found
end
