-- What this Redis user may not do. It follows keys.lua, in a script that is flagged `no-writes`.
--
-- KEYS[1]  the realm's own hash
-- ARGV[1]  the realm's key prefix
-- ARGV[2…] the commands that the servers' script runs
--
-- Returns {commands that are forbidden, commands that do not exist, 1 if a key is forbidden,
-- 1 if the channels are}.

local MOST_ARGUMENTS = 8

-- Redis 7.0's acl_check_cmd trusts its caller to give enough arguments. redis.pcall counts them
-- before it does anything, and the flag keeps a command that it then accepts from writing.
local function arguments_for(command)
  local arguments = {}
  while #arguments < MOST_ARGUMENTS do
    local reply = redis.pcall(command, unpack(arguments))
    local failure = type(reply) == 'table' and reply.err or ''
    if failure:find('Unknown') then return end
    if not failure:find('Wrong number of arg') then return arguments end
    arguments[#arguments + 1] = key.realm
  end
end

local forbidden, missing = {}, {}
for i = 2, #ARGV do
  local command = ARGV[i]
  local arguments = arguments_for(command)
  if not arguments then
    missing[#missing + 1] = command
  elseif command ~= 'SPUBLISH' and not redis.acl_check_cmd(command, unpack(arguments)) then
    forbidden[#forbidden + 1] = command
  end
end

local lacks_keys = 0
for _, name in pairs(key) do
  -- This script is running, so the command is allowed. It needs to read and write its key.
  local sample = type(name) == 'function' and name('sample') or name
  if not redis.acl_check_cmd('EVALSHA', '', '1', sample) then lacks_keys = 1 end
end

-- Only the words of a refusal tell a forbidden channel from a forbidden command.
local bell, lacks_channels = key.bell('sample'), 0
if not redis.acl_check_cmd('SPUBLISH', bell, '') then
  if redis.pcall('SPUBLISH', bell, '').err:find('channel') then
    lacks_channels = 1
  else
    forbidden[#forbidden + 1] = 'SPUBLISH'
  end
elseif not redis.acl_check_cmd('SSUBSCRIBE', bell) then
  forbidden[#forbidden + 1] = 'SSUBSCRIBE'
end
return { forbidden, missing, lacks_keys, lacks_channels }
