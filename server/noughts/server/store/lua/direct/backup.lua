-- Reads a realm as it was when `begin` ran. ../preserve.lua keeps what has changed since.
-- A part is {key, type, Unix ms of its expiry or -1, whether it is the key's first, items}.

local call = redis.call -- It writes only the backup's own keys, which need no preserving.

local LEASE = 15000 -- ms without a call after which a backup is taken for dead
local KEYS_IN_A_CALL, ITEMS_IN_A_CALL, ITEMS_IN_A_PART = 100, 1000, 200
local SCAN = { hash = 'HSCAN', set = 'SSCAN', zset = 'ZSCAN' }

-- The nodes that have not shown that they preserve keys, each as {id, its last heartbeat}.
local function unproven(notes)
  local found, nodes = {}, call('ZRANGE', key.nodes, 0, -1, 'WITHSCORES')
  for i = 1, #nodes, 2 do
    if call('HEXISTS', notes, nodes[i]) == 0 then found[#found + 1] = { nodes[i], nodes[i + 1] } end
  end
  return found
end

-- Returns the next cursor, and some of the keys that the backup holds.
local function scan(notes, cursor)
  if cursor == 'queue' then return false, {} end
  local found, page = {}, call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', KEYS_IN_A_CALL)
  for _, name in ipairs(page[2]) do
    local is_own = name == key.realm or name:find(key.backup(''), 1, true) == 1
    if not is_own and call('HGET', notes, name) ~= 'new' then found[#found + 1] = name end
  end
  return page[1] == '0' and 'queue' or page[1], found
end

-- The items of a part, and where the next begins: '0' if there is none.
local function read_items(source, kind, position)
  if kind == 'string' then return { call('GET', source) }, '0' end
  if kind == 'list' then
    local after = position + ITEMS_IN_A_PART
    local items = call('LRANGE', source, position, after - 1)
    return items, #items == ITEMS_IN_A_PART and tostring(after) or '0'
  end
  if not SCAN[kind] then error({ err = 'ERR a backup cannot hold the ' .. kind .. ' ' .. source }) end
  local page = call(SCAN[kind], source, position, 'COUNT', ITEMS_IN_A_PART)
  return page[2], page[1]
end

local function without_changed(items, kind, members)
  local kept, width = {}, kind == 'set' and 1 or 2
  for i = 1, #items, width do
    if call('HEXISTS', members, items[i]) == 0 then
      for j = i, i + width - 1 do kept[#kept + 1] = items[j] end
    end
  end
  return kept
end

local function read_changed(members, kind, position)
  local items, found, after = {}, read_items(members, 'hash', position)
  for i = 1, #found, 2 do
    if found[i + 1] ~= '-' then
      items[#items + 1] = found[i]
      if kind ~= 'set' then items[#items + 1] = found[i + 1]:sub(2) end
    end
  end
  return items, after
end

-- Returns a key's next part, if it has one, and the place to go on from, unless that was its last.
-- A place is {the key's note, whether its changed members are being read, position}.
local function read_part(backup, name, place)
  local note = call('HGET', key.backup(backup), name)
  if note == 'new' or note == 'read' then return end
  local is_first = not place or place[1] ~= note
  if is_first then place = { note, false, '0' } end

  local copy, members = key.backup_copy(backup .. name), key.backup_members(backup .. name)
  local kind, expiry, is_copied = call('TYPE', name).ok, call('PEXPIRETIME', name), false
  if note then kind, expiry, is_copied = unpack(cmsgpack.unpack(note)) end
  if kind == 'none' then return end
  local has_members = note and call('EXISTS', members) == 1
  if note and call('EXISTS', is_copied and copy or members) == 0 then
    error({ err = 'ERR it dropped a key that the backup had yet to read' })
  end

  local items
  if place[2] then
    items, place[3] = read_changed(members, kind, place[3])
  else
    items, place[3] = read_items(is_copied and copy or name, kind, place[3])
    if has_members then items = without_changed(items, kind, members) end
  end
  local part = { name, kind, expiry, is_first, items }
  if place[3] ~= '0' then return part, place end
  if has_members and not place[2] then return part, { note, true, '0' } end
  if note then
    call('HSET', key.backup(backup), name, 'read')
    call('UNLINK', copy, members)
  end
  return part
end

-- begin(id) -> {Unix time in ms, the realm's hash, the unproven nodes}, or false if one is running
function ops.begin(backup)
  local other = call('HGET', key.realm, 'backup')
  if other and call('EXISTS', key.backup(other)) == 1 then return false end
  call('HDEL', key.realm, 'backup') -- Once a script has written, a full Redis lets it go on.
  local time, realm, notes = call('TIME'), call('HGETALL', key.realm), key.backup(backup)
  call('HSET', notes, 'failure', '')
  call('PEXPIRE', notes, LEASE)
  call('HSET', key.realm, 'backup', backup)
  return { time[1] * 1000 + math.floor(time[2] / 1000), realm, unproven(notes) }
end

-- read(id, {cursor, keys to read, the place in the last of them})
--   -> {parts, the next such progress or false, the keys that SCAN found, the unproven nodes},
--      or if the backup cannot go on, a server's error or ''
-- The cursor is SCAN's, then 'queue' while keys that SCAN may have missed are left, and then false.
function ops.read(backup, progress)
  local notes = key.backup(backup)
  local left = call('PTTL', notes)
  if left < 0 or call('HGET', key.realm, 'backup') ~= backup then
    return call('HGET', notes, 'failure') or ''
  end
  if left < LEASE - 1000 then call('PEXPIRE', notes, LEASE) end

  local cursor, names, place = unpack(progress)
  local parts, found, size = {}, {}, 0
  if not names[1] then
    -- What was preserved comes first, so that Redis need not hold it for long.
    names = call('LPOP', key.backup_queue(backup), KEYS_IN_A_CALL) or {}
    if #names < KEYS_IN_A_CALL then cursor, found = scan(notes, cursor) end
    for _, name in ipairs(found) do names[#names + 1] = name end
  end
  while names[1] and size < ITEMS_IN_A_CALL do
    local part
    part, place = read_part(backup, names[#names], place)
    if part then parts[#parts + 1], size = part, size + #part[5] end
    if place then size = size + ITEMS_IN_A_PART else names[#names] = nil end
  end
  progress = (cursor or names[1]) and { cursor, names, place or false }
  return { parts, progress or false, found, unproven(notes) }
end

-- finish(id)
function ops.finish(backup)
  if call('HGET', key.realm, 'backup') == backup then call('HDEL', key.realm, 'backup') end
  call('UNLINK', key.backup(backup), key.backup_queue(backup))
end
