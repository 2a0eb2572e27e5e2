-- Reads games for an export. Each result begins with the realm's format and its latest restore,
-- by which the caller knows that the realm is still the one that it began with.

local KEYS_IN_A_CALL = 200

local function with_realm(...)
  return { call('HMGET', key.realm, 'format', 'restored'), ... }
end

local function records(names)
  return names[1] and call('MGET', unpack(names)) or {}
end

-- scan(cursor) -> {realm, the next cursor or false, some games' ids, their records}
function ops.scan(cursor)
  local page = call('SCAN', cursor, 'MATCH', key.game('*'), 'COUNT', KEYS_IN_A_CALL)
  local ids = {}
  for i, name in ipairs(page[2]) do ids[i] = name:sub(#key.game('') + 1) end
  return with_realm(page[1] ~= '0' and page[1], ids, records(page[2]))
end

-- load(ids) -> {realm, each game's record or false}
function ops.load(ids)
  local names = {}
  for i, id in ipairs(ids) do names[i] = key.game(id) end
  return with_realm(records(names))
end

-- tournament(id or invite) -> {realm, the first entry of its log or false}
function ops.tournament(code)
  local id = call('GET', key.tournament_invite(code)) or code
  return with_realm(call('LINDEX', key.log(id), 0))
end
