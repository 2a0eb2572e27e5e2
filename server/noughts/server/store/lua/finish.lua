-- What the end of a game does beyond its record: seats, history, ratings and the scoreboard.
-- `finish` and `ratings` are in store/script_args.py.

local PRUNED = 32 -- entries of a history looked at in one go
local MISSED = 10 -- results kept for a player who is away

-- A list must outlive every game in it, so its expiry is only ever put later.
local function keep_for(list, keep)
  if call('PEXPIRE', list, keep, 'GT') == 0 then call('PEXPIRE', list, keep, 'NX') end
end

local function add_to_missed(player, game, keep)
  local missed = key.missed(player)
  if call('RPUSH', missed, game) > MISSED then call('LPOP', missed) end
  keep_for(missed, keep)
end

-- Drops the oldest entries whose games have expired. Their age alone does not tell, because each
-- game keeps the lifetime that was set when it ended.
local function prune(history, keep)
  local before = ended - keep * 1000
  for _, game in ipairs(call('ZRANGE', history, 0, before, 'BYSCORE', 'LIMIT', 0, PRUNED)) do
    if not record_of(game) then call('ZREM', history, game) end
  end
end

local function add_to_history(history, game, finish)
  call('ZADD', history, ended, game)
  keep_for(history, finish.keep)
  -- Now and then is enough: a page skips the games that have expired.
  if ended % 8 == 0 then prune(history, finish.keep) end
end

-- A scoreboard is {wins, losses, draws, unbeaten run, best run}.
local function score_of(player, board)
  local score = unpacked(call('HGET', key.player(player), 'score:' .. board))
  return score and #score == 5 and score or { 0, 0, 0, 0, 0 }
end

local function add_to_score(player, board, result)
  local score = score_of(player, board)
  score[result] = score[result] + 1
  score[4] = result == 2 and 0 or score[4] + 1
  score[5] = math.max(score[4], score[5])
  call('HSET', key.player(player), 'score:' .. board, cmsgpack.pack(score))
end

local function ratings_unchanged(ratings)
  for _, change in ipairs(ratings) do
    local player, variant, old = unpack(change)
    if call('HGET', key.player(player), 'rating:' .. variant) ~= old then return false end
  end
  return true
end

local function finish_game(game, finish, ratings)
  call('PEXPIRE', key.game(game), finish.keep)
  call('SREM', key.aside, game)
  for _, player in ipairs(finish.players) do
    call('HDEL', key.seated(player), game)
    if not is_present(player) then add_to_missed(player, game, finish.keep) end
    -- While a game is set aside, its player may begin another.
    if finish.match and call('HGET', key.player(player), 'match') == game then
      call('HDEL', key.player(player), 'match')
    end
  end
  for seat, change in ipairs(ratings or {}) do
    local player, variant, _, new, board, rank = unpack(change)
    call('HSET', key.player(player), 'rating:' .. variant, new)
    -- Only a game that is rated counts as a turn in its seat, or resigning at once would be one.
    pcall(call, 'HINCRBY', key.player(player), 'lead:' .. variant, seat == 1 and '1' or '-1')
    if may_play(player) then call('ZADD', key.ranks(variant .. ':' .. board), rank, player) end
  end
  ended = ended + 1
  local history = key[finish.list or 'history']
  for _, player in ipairs(finish.history or {}) do add_to_history(history(player), game, finish) end
  if finish.score then add_to_score(unpack(finish.score)) end
end
