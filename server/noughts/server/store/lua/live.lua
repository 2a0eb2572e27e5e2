-- The live list, and the exhibitions that keep it from being empty.

-- live(first index, count) -> {total, {game, record, watchers} for each game}
function ops.live(start, size)
  local page = {}
  for _, game in ipairs(call('ZRANGE', key.live, start, start + size - 1, 'REV')) do
    if collect(page, game) then
      page[#page][3] = ops.count_watchers(game)
    else
      call('ZREM', key.live, game)
    end
  end
  return { call('ZCARD', key.live), page }
end

-- may_exhibit(lowest rank of a game with a person in it) -> whether an exhibition may start
function ops.may_exhibit(people)
  if call('ZCOUNT', key.live, people, '+inf') > 0 then return false end
  local latest = unpacked(call('LINDEX', key.exhibitions, 0))
  return not (latest and latest[3] and call('ZSCORE', key.live, latest[1]))
end

-- Lists a new exhibition, and deletes those before the last `kept`.
local function add_exhibition(game, first, second, kept)
  local length = call('LPUSH', key.exhibitions, cmsgpack.pack({ game, first, second }))
  for _ = kept + 1, length do
    local old = unpacked(call('RPOP', key.exhibitions))
    if old and old[3] then
      call('DEL', key.game(old[1]), key.analysis(old[1]))
      call('ZREM', key.history(old[2]), old[1])
      call('ZREM', key.history(old[3]), old[1])
    end
  end
end
