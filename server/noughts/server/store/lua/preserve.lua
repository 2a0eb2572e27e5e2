-- While a backup runs, a key is preserved before its first write, so that direct/backup.lua can
-- read the whole realm as it was when the backup began.
--
-- The backup's notes are a hash, which expires unless the backup goes on renewing it. For each key
-- that has been written it has 'new', 'read', or msgpack: {type, expiry, whether it was copied}.
-- Copying a large key would hold up Redis, so only the members that change are preserved.

-- Returns what stands in for `redis.call` during that backup. `node` is the caller, if it is one.
local function preserving(backup, node)
  local call, notes = redis.call, key.backup(backup)
  if call('EXISTS', notes) == 0 then
    if node then call('HDEL', key.realm, 'backup') end
    return call
  end
  if node then call('HSETNX', notes, node, 'preserves') end

  local LARGE = 200 -- members
  local KEEP = 600000 -- ms for which what a killed backup has not read is left lying
  -- Any other command is taken for a write, which at worst costs a needless copy.
  local READS = ' EXISTS GET HEXISTS HGET HGETALL HKEYS HLEN HMGET HSCAN HVALS LINDEX LLEN LRANGE'
    .. ' MGET PEXPIRETIME PTTL SCAN SCARD SDIFF SISMEMBER SMEMBERS SMISMEMBER SPUBLISH SRANDMEMBER'
    .. ' SSCAN SUNION TYPE ZCARD ZCOUNT ZMSCORE ZRANGE ZRANK ZSCAN ZSCORE '
  -- These change only members that are among their arguments.
  local BY_MEMBER = ' HDEL HINCRBY HSET HSETNX PEXPIRE SADD SREM ZADD ZINCRBY ZREM '
  local SIZE = { hash = 'HLEN', set = 'SCARD', zset = 'ZCARD' }
  local VALUE = { hash = 'HGET', set = 'SISMEMBER', zset = 'ZSCORE' }

  -- An argument that is no member, such as a score, is noted as an absent one, which it is.
  local function preserve_members(name, kind, arguments)
    local members = key.backup_members(backup .. name)
    for i = 2, #arguments do
      local value = call(VALUE[kind], name, arguments[i])
      call('HSETNX', members, arguments[i], value and value ~= 0 and '+' .. value or '-')
    end
    call('PEXPIRE', members, KEEP)
  end

  local function preserve(name, by_member, arguments)
    local note = call('HGET', notes, name)
    if note == 'new' or note == 'read' then return end
    local kind, expiry, is_copied
    if note then
      kind, expiry, is_copied = unpack(cmsgpack.unpack(note))
      if is_copied then return end
    else
      kind, expiry = call('TYPE', name).ok, call('PEXPIRETIME', name)
      if kind == 'none' then return call('HSET', notes, name, 'new') end
      call('RPUSH', key.backup_queue(backup), name)
      call('PEXPIRE', key.backup_queue(backup), KEEP)
      by_member = by_member and SIZE[kind] and call(SIZE[kind], name) > LARGE
    end
    if by_member then
      preserve_members(name, kind, arguments)
    else
      is_copied = call('COPY', name, key.backup_copy(backup .. name)) == 1
      call('PEXPIRE', key.backup_copy(backup .. name), KEEP)
    end
    call('HSET', notes, name, cmsgpack.pack({ kind, expiry, is_copied or false }))
  end

  local function preserve_keys(command, arguments)
    local by_member = BY_MEMBER:find(command, 1, true)
    for i = 1, by_member and 1 or #arguments do
      local name = arguments[i]
      local is_key = type(name) == 'string' and name:sub(1, #prefix) == prefix
      if is_key and name ~= key.realm and name:find(key.backup(''), 1, true) ~= 1 then
        preserve(name, by_member, arguments)
      end
    end
  end

  local has_failed = false
  return function(command, ...)
    local word = ' ' .. command .. ' '
    if not has_failed and not READS:find(word, 1, true) then
      local ok, failure = pcall(preserve_keys, word, { ... })
      if not ok then -- The backup fails, and the games go on.
        has_failed = true
        call('HDEL', key.realm, 'backup')
        call('HSET', notes, 'failure', tostring(type(failure) == 'table' and failure.err or failure))
      end
    end
    return call(command, ...)
  end
end
