-- An operator's orders, which any node carries out, and their announcement.
-- An order and its result are msgpack that only Python reads (store/orders.py).

local RESULT_KEPT = 60000

-- take_order(lease in ms) -> {id, order}, or false. If this node dies, another takes it later.
function ops.take_order(lease)
  for _, id in ipairs(call('ZRANGE', key.orders, 0, now, 'BYSCORE', 'LIMIT', 0, 16)) do
    local order, subject = unpack(call('HMGET', key.order(id), 'order', 'subject'))
    local first = order and call('LINDEX', key.orders_about(subject), 0)
    if not order then
      remove_order(id)
    elseif first and first ~= id and call('ZSCORE', key.orders, first) then
      call('ZADD', key.orders, now, id) -- Behind the others that are due.
    else
      call('ZADD', key.orders, now + lease, id)
      return { id, order }
    end
  end
  return false
end

-- keep_order(id, lease in ms)
function ops.keep_order(id, lease)
  call('ZADD', key.orders, 'XX', now + lease, id)
end

-- finish_order(id, result, the entry for the log of actions or false)
function ops.finish_order(id, result, action)
  if not remove_order(id) then return end
  post(me, { 'order' }) -- Another may have been waiting for it.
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
