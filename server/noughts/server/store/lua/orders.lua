-- An operator's orders, which any node carries out, and their announcement.
-- An order and its result are msgpack that only Python reads (store/orders.py).

local RESULT_KEPT = 60000

local function add_order(id, order)
  call('HSET', key.order(id), 'order', order)
  call('ZADD', key.orders, 0, id)
  post(me, { 'order' })
end

-- take_order(lease in ms) -> {id, order}, or false. If this node dies, another takes it later.
function ops.take_order(lease)
  for _, id in ipairs(call('ZRANGE', key.orders, 0, now, 'BYSCORE', 'LIMIT', 0, 16)) do
    local order = call('HGET', key.order(id), 'order')
    set_score(key.orders, id, order and now + lease)
    if order then return { id, order } end
  end
  return false
end

-- keep_order(id, lease in ms)
function ops.keep_order(id, lease)
  call('ZADD', key.orders, 'XX', now + lease, id)
end

-- finish_order(id, result, the entry for the log of actions or false)
function ops.finish_order(id, result, action)
  if call('ZREM', key.orders, id) == 0 then return end
  call('DEL', key.order(id))
  call('HSET', key.order(id), 'result', result)
  call('PEXPIRE', key.order(id), RESULT_KEPT)
  if action then log_action(action) end
end

-- announce(id, text, ms for which it lasts); an empty text withdraws the last
function ops.announce(id, text, lifetime)
  call('HSET', key.announcement, 'id', id, 'text', text)
  call('PEXPIRE', key.announcement, lifetime)
  post_to_all({ 'announced' })
end

-- announcement() -> {id, text, ms left}, or false
function ops.announcement()
  local id, text = unpack(call('HMGET', key.announcement, 'id', 'text'))
  return id and { id, text, call('PTTL', key.announcement) }
end
