-- Storing an operator's orders, and the log of what they have done, for both the servers' script and
-- the command line's. An order and an action are msgpack that only Python reads (store/orders.py).

-- `subject` is the player whom it is about, or ''. Orders of one subject keep their sequence.
local function add_order(id, order, subject)
  call('HSET', key.order(id), 'order', order, 'subject', subject)
  call('RPUSH', key.orders_about(subject), id)
  call('ZADD', key.orders, 0, id)
end

-- Returns whether it was still there.
local function remove_order(id)
  if call('ZREM', key.orders, id) == 0 then return false end
  call('LREM', key.orders_about(call('HGET', key.order(id), 'subject') or ''), 1, id)
  call('DEL', key.order(id))
  return true
end

local function log_action(action)
  call('LPUSH', key.actions, action)
  call('LTRIM', key.actions, 0, 9999)
end
