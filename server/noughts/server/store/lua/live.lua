-- The live list, and the exhibitions that keep it from being empty.

-- Puts a game in the live list and in its variant's, or with `false` for a rank takes it out.
local function set_live(game, rank, variant)
  set_score(key.live, game, rank)
  set_score(key.live_in(variant), game, rank)
end

local function live_list(variant)
  return variant and key.live_in(variant) or key.live
end

-- Adds {game, record, watchers} to `found` if the game is stored, and returns whether it is.
local function collect_watched(found, game)
  if not collect(found, game) then return false end
  found[#found][3] = ops.count_watchers(game)
  return true
end

-- live({variant or false, lowest rank, highest rank}, first index, count, games to keep)
--   -> {total, the page, those to keep that are live and not on it}
-- Each game is {game, record, watchers}.
function ops.live(part, start, size, keep)
  local variant, low, high = unpack(part)
  local list, page, on_page, kept = live_list(variant), {}, {}, {}
  for _, game in ipairs(call('ZRANGE', list, high, low, 'BYSCORE', 'REV', 'LIMIT', start, size)) do
    on_page[game] = true
    -- An older server takes a game out of the whole list only, and so does setting it aside.
    if not (call('ZSCORE', key.live, game) and collect_watched(page, game)) then
      call('ZREM', list, game)
    end
  end
  for _, game in ipairs(keep) do
    if not on_page[game] and call('ZSCORE', key.live, game) then collect_watched(kept, game) end
  end
  return { call('ZCOUNT', list, low, high), page, kept }
end

-- listed(games) -> {game, record, watchers} for each that is stored
function ops.listed(games)
  local found = {}
  for _, game in ipairs(games) do collect_watched(found, game) end
  return found
end

-- Whether an exhibition is live, in one variant or in any. They all rank under `bots`.
local function has_exhibition(variant, bots)
  return call('ZCOUNT', live_list(variant), '-inf', '(' .. bots) > 0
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
