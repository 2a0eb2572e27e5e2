-- Phrases, and the lists that are kept about players.

-- say({game, first player, second player, speaker, phrase}, most, window in ms)
--   -> whether the speaker was within the limit, and the other nodes have been told
function ops.say(said, most, window)
  local sent = key.phrases(said[4])
  local count = call('INCR', sent)
  call('PEXPIRE', sent, window, 'NX')
  if count > most then return false end
  tell({ 'said', unpack(said) }, nil, said[2], said[3])
  return true
end

-- players(ids) -> for each, the fields and values of their hash
function ops.players(ids)
  local found = {}
  for i, player in ipairs(ids) do found[i] = call('HGETALL', key.player(player)) end
  return found
end

-- ratings(variant, players) -> for each, their packed rating or false
function ops.ratings(variant, players)
  local found = {}
  for i, player in ipairs(players) do
    found[i] = call('HGET', key.player(player), 'rating:' .. variant)
  end
  return found
end

-- scoreboard(player, board, reset) -> {wins, losses, draws, run, best run}
function ops.scoreboard(player, board, reset)
  if reset then call('HDEL', key.player(player), 'score:' .. board) end
  return score_of(player, board)
end

-- ranks(variant, board, first index, count) -> {total, players}
function ops.ranks(variant, board, start, size)
  local ranks = key.ranks(variant .. ':' .. board)
  local page = {}
  for _, player in ipairs(call('ZRANGE', ranks, start, start + size - 1, 'REV')) do
    -- An earlier release could rank a player whom Redis had lost.
    if may_play(player) then page[#page + 1] = player else call('ZREM', ranks, player) end
  end
  return { call('ZCARD', ranks), page }
end

-- history(player, with private games, cursor or nil, count)
--   -> {{game, record} for each game, next cursor or false}
function ops.history(player, private, before, size)
  local top = before and string.format('(%.0f', before) or '+inf'
  local entries = {}
  for _, list in ipairs({ key.history(player), private and key.private(player) or nil }) do
    local found = call('ZRANGE', list, top, 0, 'BYSCORE', 'REV', 'LIMIT', 0, size + 1, 'WITHSCORES')
    for i = 1, #found, 2 do entries[#entries + 1] = { found[i], tonumber(found[i + 1]) } end
  end
  table.sort(entries, function(a, b) return a[2] > b[2] end)
  local found = {}
  for i = 1, math.min(size, #entries) do collect(found, entries[i][1]) end
  return { found, #entries > size and entries[size][2] }
end
