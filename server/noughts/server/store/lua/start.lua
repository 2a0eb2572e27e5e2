-- What players taking their seats requires, and does. `start` is in store/script_args.py.
-- Those of them who are in `tickets` hold one, and so are online and in no matchmade game.

-- Whether a player has `limit` unfinished games, not counting `game` or any that is set aside.
local function is_full(player, game, limit)
  if call('HLEN', key.seated(player)) < limit then return false end
  local count = 0
  for _, other in ipairs(call('HKEYS', key.seated(player))) do
    if other == game then return false end
    count = count + 1 - call('SISMEMBER', key.aside, other)
  end
  return count >= limit
end

local function is_in_tournament_game(player)
  local games = call('HMGET', key.player(player), 'match', 'contest')
  return games[1] and games[1] == games[2] and match_of(player)
end

-- Returns nothing if the players may sit, or else {why, player}.
local function start_rejection(game, start, tickets)
  for _, player in ipairs(start.players) do
    if not may_play(player) then return { 'gone', player } end
    if start.match and not tickets[player] and match_of(player) then return { 'busy', player } end
    if start.pair and is_in_tournament_game(player) then return { 'contest', player } end
    if start.limit and is_full(player, game, start.limit) then return { 'full', player } end
  end
end

local function start_game(game, first, second, start, tickets)
  for _, player in ipairs(start.players) do
    call('HSET', key.seated(player), game, start.timed and '1' or '0')
    keep_for_good(player)
    if start.match then
      drop_ticket(read_ticket(player))
      call('HSET', key.player(player), 'match', game, 'last', player == first and second or first)
    end
    if start.contest then call('HSET', key.player(player), 'contest', game) end
    if start.timed and not tickets[player] and not is_present(player) then
      call('ZADD', key.recheck, now, game)
    end
  end
  if start.invite then call('SET', key.invite(start.invite[1]), game, 'PX', start.invite[2]) end
  if start.exhibition then add_exhibition(game, first, second, start.exhibition) end
end
