-- The log of what operators have done, for both the servers' script and the command line's.
-- An action is msgpack that only Python reads (store/orders.py).

local function log_action(action)
  redis.call('LPUSH', key.actions, action)
  redis.call('LTRIM', key.actions, 0, 9999)
end
