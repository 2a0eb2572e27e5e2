-- Names and passwords. `names` are the keys that a registered name claims (lookalikes.py), and a
-- `password` is always its hash. An operation by a player gives 'revoked' if their token has ended.

local GUESS_WINDOW = 600000 -- ms in which the guesses at one password are counted

local function release_name(player)
  for _, name in ipairs(unpacked(call('HGET', key.player(player), 'names')) or {}) do
    call('DEL', key.name(name))
  end
  call('HDEL', key.player(player), 'names')
end

-- Returns nothing, or {'taken', the name that is in the way}.
local function claim_name(player, names)
  for _, name in ipairs(names) do
    local owner = call('GET', key.name(name))
    if owner and owner ~= player then return { 'taken', identity(owner)[2] } end
  end
  release_name(player)
  for _, name in ipairs(names) do call('SET', key.name(name), player) end
  call('HSET', key.player(player), 'names', cmsgpack.pack(names))
end

local function is_registered(player)
  return call('HEXISTS', key.player(player), 'password') == 1
end

-- Returns true, or why not. One who is `registered` needs `names`, and a guest does not.
local function set_name(player, name, names, registered)
  local refused = registered and (not names and 'account' or claim_name(player, names))
  if refused then return refused end
  call('HSET', key.player(player), 'name', name)
  tell({ registered and 'registered' or 'renamed', player, name }, nil, player)
  return true
end

local function is_locked_against(player, name)
  local locked, present = unpack(call('HMGET', key.player(player), 'locked', 'name'))
  return locked and name ~= present
end

-- rename(player, their token, name, names or nil) -> true, 'locked', 'account' or {'taken', name}
function ops.rename(player, token, name, names)
  if token_trouble(player, token) then return 'revoked' end
  return is_locked_against(player, name) and 'locked' or set_name(player, name, names, is_registered(player))
end

-- register(player, their token, {name, names}, password)
--   -> true, 'older', 'registered', 'locked' or {'taken', name}
function ops.register(player, token, named, password)
  local name, names = unpack(named)
  if token_trouble(player, token) then return 'revoked' end
  if format ~= FORMAT then return 'older' end
  if is_registered(player) then return 'registered' end
  local result = is_locked_against(player, name) and 'locked' or set_name(player, name, names, true)
  if result ~= true then return result end
  call('HSET', key.player(player), 'password', password)
  keep_for_good(player)
  return true
end

-- account(names) -> the player who has registered that name, or false
function ops.account(names)
  return call('GET', key.name(names[1])) or call('GET', key.name(names[2]))
end

-- guess(player, address hash, {most from one address, most in all})
--   -> their password, false if they have none, or the ms to wait
-- It counts as wrong until `guessed_right`, so that no number of servers can add to the limit.
function ops.guess(player, address, most)
  local guesses = key.guesses(player)
  local own, all = unpack(call('HMGET', guesses, address, 'all'))
  if (tonumber(own) or 0) >= most[1] or (tonumber(all) or 0) >= most[2] then
    return call('PTTL', guesses)
  end
  call('HINCRBY', guesses, address, 1)
  call('HINCRBY', guesses, 'all', 1)
  call('PEXPIRE', guesses, GUESS_WINDOW, 'NX')
  return call('HGET', key.player(player), 'password')
end

-- guessed_right(player, address hash)
function ops.guessed_right(player, address)
  local guesses = key.guesses(player)
  if (tonumber(call('HGET', guesses, address)) or 0) < 1 then return end
  call('HINCRBY', guesses, address, -1)
  if call('HINCRBY', guesses, 'all', -1) <= 0 then call('DEL', guesses) end
end

local function has_password(player, password)
  return call('HGET', key.player(player), 'password') == password
end

local function set_password(player, password, kept_token)
  call('HSET', key.player(player), 'password', password)
  call('DEL', key.guesses(player))
  revoke_tokens(player, kept_token)
end

-- sign_in(player, the password that was checked, a new token) -> as `identify`
function ops.sign_in(player, password, token)
  if not has_password(player, password) then return false end
  local banned = call('HGET', key.player(player), 'banned')
  if banned then return { 'banned', banned } end
  add_token(player, token)
  return { 'known', identity(player) }
end

-- change_password(player, their token, the password that was checked, the new one)
--   -> true, or 'changed' if it has been meanwhile
function ops.change_password(player, token, old, new)
  if token_trouble(player, token) then return 'revoked' end
  if not has_password(player, old) then return 'changed' end
  set_password(player, new, token)
  return true
end
