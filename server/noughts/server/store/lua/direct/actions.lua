-- The log of what operators have done. An action is msgpack that only Python reads.

local KEPT = 10000

-- log(action)
function ops.log(action)
  call('LPUSH', key.actions, action)
  call('LTRIM', key.actions, 0, KEPT - 1)
end

-- latest(count) -> actions, newest first
function ops.latest(count)
  return call('LRANGE', key.actions, 0, count - 1)
end
