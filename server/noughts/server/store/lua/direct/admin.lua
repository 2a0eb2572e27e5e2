-- What `noughts admin` reads for itself, and how it hands an order to the servers (orders.lua).

ops.log = log_action

-- latest(count) -> actions, newest first
function ops.latest(count)
  return call('LRANGE', key.actions, 0, count - 1)
end

-- order(id, order, subject) -> true, or why not: 'stopped' or 'older'
function ops.order(id, order, subject)
  local nodes = call('ZRANGE', key.nodes, 0, -1)
  if not nodes[1] then return 'stopped' end
  if call('HGET', key.realm, 'format') == '1' then return 'older' end
  add_order(id, order, subject)
  for _, node in ipairs(nodes) do
    call('RPUSH', key.inbox(node), cmsgpack.pack({ { 'order' } }))
    redis.pcall('SPUBLISH', key.bell(node), 'ring')
  end
  return true
end

-- result(id, whether to withdraw it if no server has taken it)
--   -> {its result}, {} if it is gone, or else the end of its lease, which is 0 until it is taken
function ops.result(id, withdraw)
  local lease = tonumber(call('ZSCORE', key.orders, id))
  if lease == 0 and withdraw then remove_order(id) end
  return lease or { call('HGET', key.order(id), 'result') or nil }
end

-- online() -> the players who are connected to any node, some more than once
function ops.online()
  local found = {}
  for i, node in ipairs(call('ZRANGE', key.nodes, 0, -1)) do found[i] = call('SMEMBERS', key.hosted(node)) end
  return found
end

-- names(cursor) -> {the next cursor, {player, name, whether banned} for some of those stored}
function ops.names(cursor)
  local part, found = call('SCAN', cursor, 'MATCH', key.player('*'), 'COUNT', 500), {}
  for _, hash in ipairs(part[2]) do
    local name, banned = unpack(redis.pcall('HMGET', hash, 'name', 'banned'))
    if name then found[#found + 1] = { hash:sub(#key.player('') + 1), name, banned and true } end
  end
  return { part[1], found }
end

-- players(ids) -> for each, {the fields and values of their hash, whether online, unfinished games}
function ops.players(ids)
  local found = {}
  for i, player in ipairs(ids) do
    local online = call('EXISTS', key.online(player)) == 1
    found[i] = { call('HGETALL', key.player(player)), online, call('HKEYS', key.seated(player)) }
  end
  return found
end
