-- Begins each script of this folder. A running backup must see its writes, as it does a server's.

local running_backup = redis.call('HGET', key.realm, 'backup')
local call, ops = running_backup and preserving(running_backup) or redis.call, {}
