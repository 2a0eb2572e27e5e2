-- Which nodes host a player or watch a game.

local function is_online(player)
  return call('EXISTS', key.online(player)) == 1
end

-- Marks the player's timed games for a look at who is present. Returns all their unfinished games.
local function recheck(player)
  local seated, games = call('HGETALL', key.seated(player)), {}
  for i = 1, #seated, 2 do
    games[#games + 1] = seated[i]
    if seated[i + 1] == '1' then call('ZADD', key.recheck, now, seated[i]) end
  end
  return games
end

local function depart(node, player)
  call('SREM', key.hosted(node), player)
  call('SREM', key.online(player), node)
  if not is_online(player) then recheck(player) end
end

-- arrive(player) -> {game, record} for each of their unfinished games
function ops.arrive(player)
  call('SADD', key.hosted(me), player)
  call('SADD', key.online(player), me)
  local found = {}
  for _, game in ipairs(recheck(player)) do collect(found, game) end
  return found
end

-- leave(player)
function ops.leave(player)
  depart(me, player)
end

-- online(players) -> for each, whether any node hosts them
function ops.online(players)
  local found = {}
  for i, player in ipairs(players) do found[i] = is_online(player) end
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
