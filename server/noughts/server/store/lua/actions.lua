-- The log of what operators have done, for both the servers' script and the command line's.
-- An action is msgpack that only Python reads (store/orders.py).

local function log_action(action)
  call('LPUSH', key.actions, action)
  call('LTRIM', key.actions, 0, 9999)
end
