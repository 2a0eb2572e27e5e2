-- What the end of a game does beyond its record: seats, history, scoreboard and ratings.

local function remember(player, game, finish)
  local history = finish.private and key.private(player) or key.history(player)
  micros = micros + 1 -- Scores are page cursors, so no two may be equal.
  call('ZADD', history, micros, game)
  -- Now and then is enough: a page skips the games that have expired.
  if micros % 8 == 0 then call('ZREMRANGEBYSCORE', history, 0, micros - finish.keep * 1000) end
  call('PEXPIRE', history, finish.keep)
end

-- A scoreboard is {wins, losses, draws, unbeaten run, best run}; `result` indexes the first three.
local function count(player, board, result)
  local field = 'score:' .. board
  local packed = call('HGET', key.player(player), field)
  local score = packed and cmsgpack.unpack(packed) or { 0, 0, 0, 0, 0 }
  score[result] = score[result] + 1
  score[4] = result == 2 and 0 or score[4] + 1
  score[5] = math.max(score[4], score[5])
  call('HSET', key.player(player), field, cmsgpack.pack(score))
end

local function ratings_unchanged(ratings)
  for _, rating in ipairs(ratings) do
    if call('HGET', key.player(rating.player), 'rating:' .. rating.variant) ~= rating.old then
      return false
    end
  end
  return true
end

local function settle(game, finish, ratings)
  call('PEXPIRE', key.game(game), finish.keep)
  for _, player in ipairs(finish.players) do
    call('HDEL', key.seated(player), game)
    if finish.match then call('HDEL', key.player(player), 'match') end
  end
  for _, player in ipairs(finish.history) do remember(player, game, finish) end
  if finish.score then count(unpack(finish.score)) end
  for seat, rating in ipairs(ratings or {}) do
    call('HSET', key.player(rating.player), 'rating:' .. rating.variant, rating.new)
    -- Only a game that is rated counts as a turn in its seat, or resigning at once would be one.
    call('HINCRBY', key.player(rating.player), 'lead:' .. rating.variant, seat == 1 and 1 or -1)
    call('ZADD', key.ranks(rating.variant .. ':' .. rating.board), rating.rank, rating.player)
  end
end
