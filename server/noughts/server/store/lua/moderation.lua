-- What an operator does to a player, and finding the records that name one. Each operation is
-- safe to repeat, and gives 'unknown' for a player who is not stored.

local function is_stored(player)
  local name, erased = unpack(call('HMGET', key.player(player), 'name', 'erased'))
  return name and not erased
end

-- From now on `may_play` keeps them out of new games and off the leaderboards.
local function shut_out(player, reason)
  call('HSET', key.player(player), 'banned', reason)
  keep_for_good(player)
  for _, field in ipairs(call('HKEYS', key.player(player))) do
    local variant = field:match('^rating:(.+)')
    for _, board in ipairs(variant and { ':people', ':ais' } or {}) do
      call('ZREM', key.ranks(variant .. board), player)
    end
  end
  ops.unseek(player)
  call('ZREM', key.bots, player)
  recheck_tokens(player)
end

-- ban(player, reason) -> true
function ops.ban(player, reason)
  if not is_stored(player) then return 'unknown' end
  shut_out(player, reason)
  return true
end

-- unban(player, {{variant, board, rank}, ...}) -> true
function ops.unban(player, ranks)
  if not is_stored(player) then return 'unknown' end
  if call('HDEL', key.player(player), 'banned') == 1 then
    for _, rank in ipairs(ranks) do call('ZADD', key.ranks(rank[1] .. ':' .. rank[2]), rank[3], player) end
  end
  return true
end

-- impose_name(player, name, names, whether it is locked or nil for as it was) -> as `rename`
function ops.impose_name(player, name, names, locked)
  if not is_stored(player) then return 'unknown' end
  local result = set_name(player, name, names, is_registered(player))
  if result == true and locked then call('HSET', key.player(player), 'locked', 1) end
  if result == true and locked == false then call('HDEL', key.player(player), 'locked') end
  return result
end

-- reset_password(player, password) -> true, or 'guest'
function ops.reset_password(player, password)
  if not is_stored(player) then return 'unknown' end
  if not is_registered(player) then return 'guest' end
  if not has_password(player, password) then set_password(player, password) end
  return true
end

-- begin_erasing(player, the name that they leave behind): nobody can sign in as them again
function ops.begin_erasing(player, name)
  if not is_stored(player) then return end
  shut_out(player, '')
  revoke_tokens(player)
  release_name(player)
  call('HDEL', key.player(player), 'password')
  call('HSET', key.player(player), 'name', name, 'erased', 1)
end

-- delete_account({player, their token, the password that was checked or false}, name, {order's id, order})
--   -> true, 'older' or 'changed'. The order sees to the rest, also if this node dies.
function ops.delete_account(proof, name, order)
  local player, token, password = unpack(proof)
  if token_trouble(player, token) then return 'revoked' end
  if format ~= FORMAT then return 'older' end
  if not has_password(player, password) then return 'changed' end
  ops.begin_erasing(player, name)
  add_order(order[1], order[2], player)
  post(me, { 'order' })
  return true
end

-- finish_erasing(player), once no record has their name
function ops.finish_erasing(player)
  local lists = { key.seated, key.offers, key.missed, key.history, key.private, key.aborted, key.guesses,
    key.challenges, key.phrases, key.tournaments_of, key.organised, key.entered, key.player }
  for _, list in ipairs(lists) do call('UNLINK', list(player)) end
end

-- open_games(player) -> {game, record} for each that is unfinished, or has an offer to or by them
function ops.open_games(player)
  local found = {}
  for _, game in ipairs(call('HKEYS', key.seated(player))) do collect(found, game) end
  for _, game in ipairs(call('SMEMBERS', key.offers(player))) do collect(found, game) end
  return found
end

-- ended_games(player, 'history', 'private' or 'aborted', cursor, count)
--   -> {{game, record} for each of those that ended next, the next cursor or false}
function ops.ended_games(player, list, after, size)
  local from = string.format('(%.0f', after)
  local page = call('ZRANGE', key[list](player), from, '+inf', 'BYSCORE', 'LIMIT', 0, size, 'WITHSCORES')
  local found = {}
  for i = 1, #page, 2 do collect(found, page[i]) end
  return { found, page[1] ~= nil and tonumber(page[#page]) }
end

-- rewrite_games({{game, old record, new record or false to delete it, players}, ...})
--   -> whether each was still as it had been read. For finished games, whose indexes do not change.
function ops.rewrite_games(writes)
  local all = true
  for _, write in ipairs(writes) do
    local game, old, new, players = unpack(write)
    if record_of(game) == old then
      if new then call('SET', key.game(game), new, 'KEEPTTL') else call('DEL', key.game(game), key.analysis(game)) end
      post(me, { 'rewritten', game })
      tell({ 'rewritten', game }, game, players[1], players[2])
    else
      all = false
    end
  end
  return all
end

-- tournaments_of(player, whether only the unfinished) -> those that they have made or ever entered
function ops.tournaments_of(player, only_unfinished)
  local found = {}
  for _, id in ipairs(call('ZRANGE', key.tournaments_of(player), 0, -1)) do
    if not only_unfinished or is_unfinished(id) then found[#found + 1] = id end
  end
  return found
end

-- rewrite_log(id, {{index, entry}, ...}): for names only, so that the standings stay as they are
function ops.rewrite_log(id, entries)
  if call('EXISTS', key.log(id)) == 0 then return end
  for _, entry in ipairs(entries) do call('LSET', key.log(id), entry[1], entry[2]) end
  call('HSET', key.tournament(id), 'summed', 0)
  post_to_all({ 'log_rewritten', id })
end
