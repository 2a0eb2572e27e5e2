-- Replaces a realm's keys. From `begin` to `finish` its format is 'restoring', which the servers of
-- every release refuse. A later restore takes over, and each step of the earlier one then fails.

local KEYS_IN_A_CALL, ITEMS_IN_A_COMMAND = 200, 1000
local ADD = { string = 'SET', list = 'RPUSH', set = 'SADD', hash = 'HSET', zset = 'ZADD' }

local function require_own(restore)
  local realm = call('HMGET', key.realm, 'format', 'restored')
  if realm[1] ~= 'restoring' or realm[2] ~= restore then
    error({ err = 'ERR another restore has taken over, or the realm was deleted' })
  end
end

local function scan(cursor)
  local page = call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', KEYS_IN_A_CALL)
  return page[2], page[1] ~= '0' and page[1]
end

-- find_data(cursor) -> {whether a player, a game or a tournament was found, the next cursor or false}
-- Engines and their exhibitions are not data, and nor is what an unfinished restore left.
function ops.find_data(cursor)
  if call('HGET', key.realm, 'format') == 'restoring' then return { false, false } end
  local exhibitions = {}
  for _, entry in ipairs(call('LRANGE', key.exhibitions, 0, -1)) do
    local ok, game = pcall(function() return key.game(cmsgpack.unpack(entry)[1]) end)
    if ok then exhibitions[game] = true end
  end
  local names, after = scan(cursor)
  for _, name in ipairs(names) do
    local function is(start) return name:sub(1, #start) == start end
    local is_player = is(key.player('')) and not is(key.player('engine:'))
    if is_player or is(key.log('')) or (is(key.game('')) and not exhibitions[name]) then
      return { true, false }
    end
  end
  return { false, after }
end

-- begin(id)
function ops.begin(restore)
  call('DEL', key.realm) -- Once a script has written, a full Redis lets it go on.
  call('HSET', key.realm, 'format', 'restoring', 'restored', restore)
end

-- clear(id, cursor) -> the next cursor, or false
function ops.clear(restore, cursor)
  require_own(restore)
  local names, after = scan(cursor)
  for _, name in ipairs(names) do
    if name ~= key.realm then call('UNLINK', name) end
  end
  return after
end

-- write(id, parts); a part is {key without the prefix, type, ms to live or 0, is first, items}
function ops.write(restore, parts)
  require_own(restore)
  call('HSET', key.realm, 'restored', restore) -- A full Redis refuses this, but not what follows.
  for _, part in ipairs(parts) do
    local name, kind, lifetime, is_first, items = unpack(part)
    name = prefix .. name
    if is_first then call('UNLINK', name) end
    for i = 1, kind == 'zset' and #items or 0, 2 do items[i], items[i + 1] = items[i + 1], items[i] end
    for i = 1, #items, ITEMS_IN_A_COMMAND do
      call(ADD[kind], name, unpack(items, i, math.min(#items, i + ITEMS_IN_A_COMMAND - 1)))
    end
    if lifetime > 0 then call('PEXPIRE', name, lifetime) end
  end
end

-- finish(id, the fields and values of the realm's hash)
-- The backup's nodes count as dead, so that the servers clear away their players and seeks.
function ops.finish(restore, realm)
  require_own(restore)
  for _, node in ipairs(call('ZRANGE', key.nodes, 0, -1)) do call('SADD', key.dead, node) end
  call('DEL', key.nodes)
  call('HSET', key.realm, unpack(realm))
  call('HSET', key.realm, 'restored', restore)
end

-- is_done(id) -> whether that restore has finished, and is the latest
function ops.is_done(restore)
  local realm = call('HMGET', key.realm, 'format', 'restored')
  return realm[1] ~= 'restoring' and realm[2] == restore
end
