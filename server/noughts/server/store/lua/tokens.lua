-- The tokens that sign a player in, each known by its hash, and the expiry of unused guests.
-- A player's hash lists their tokens, apart from those of format 1 that have not been used since.

local MOST_TOKENS = 100
local TRANSFER = 600000 -- ms for which a transfer code works

-- The player's tokens as {token, when it was last used}.
local function tokens_of(player)
  local fields, found = call('HGETALL', key.player(player)), {}
  for i = 1, #fields, 2 do
    local token = fields[i]:match('^token:(.+)')
    if token then found[#found + 1] = { token, tonumber(fields[i + 1]) or 0 } end
  end
  return found
end

local function drop_token(player, token)
  call('DEL', key.token(token))
  call('HDEL', key.player(player), 'token:' .. token)
end

-- Has each node look again at the tokens of the player's connections.
local function recheck_tokens(player)
  for _, node in ipairs(call('SMEMBERS', key.online(player))) do post(node, { 'tokens', player }) end
end

local function add_token(player, token)
  local tokens = tokens_of(player)
  if #tokens >= MOST_TOKENS then
    table.sort(tokens, function(a, b) return a[2] < b[2] end)
    drop_token(player, tokens[1][1])
    recheck_tokens(player)
  end
  call('SET', key.token(token), player)
  call('HSET', key.player(player), 'token:' .. token, wall)
end

-- Ends all the player's transfer codes, and all their tokens but `kept`.
local function revoke_tokens(player, kept)
  for _, token in ipairs(tokens_of(player)) do
    if token[1] ~= kept then drop_token(player, token[1]) end
  end
  call('HSET', key.player(player), 'revoked', wall)
  recheck_tokens(player)
end

-- Returns nothing if the token signs the player in, or else {why not, the reason for a ban}.
local function token_trouble(player, token)
  local name, erased, banned, revoked, listed = unpack(
    call('HMGET', key.player(player), 'name', 'erased', 'banned', 'revoked', 'token:' .. token))
  if erased or not name then return { 'deleted', '' } end
  if not listed and (revoked or call('GET', key.token(token)) ~= player) then return { 'revoked', '' } end
  if banned then return { 'banned', banned } end
end

-- Puts off the expiry of a guest who has one.
local function keep_guest(player, lifetime)
  if call('PEXPIRE', key.player(player), lifetime, 'XX') == 0 then return end
  for _, token in ipairs(tokens_of(player)) do call('PEXPIRE', key.token(token[1]), lifetime) end
end

local function keep_for_good(player)
  if call('PERSIST', key.player(player)) == 0 then return end
  for _, token in ipairs(tokens_of(player)) do call('PERSIST', key.token(token[1])) end
end

-- Whether a player may take a seat, and be on a leaderboard. An engine's hash has no name.
local function may_play(player)
  local name, banned = unpack(call('HMGET', key.player(player), 'name', 'banned'))
  return not banned and (name or player:sub(1, 7) == 'engine:')
end

-- {player, name, kind, whether they are registered}
local function identity(player)
  local name, kind, password = unpack(call('HMGET', key.player(player), 'name', 'kind', 'password'))
  return { player, name or '', kind or '', password and true }
end

-- new_guest(player, {name, kind}, token, ms until they expire)
function ops.new_guest(player, who, token, lifetime)
  call('HSET', key.player(player), 'name', who[1], 'kind', who[2], 'token:' .. token, wall)
  call('SET', key.token(token), player)
  -- A server of format 1 would let them play without ending the expiry.
  if format == FORMAT then
    call('PEXPIRE', key.player(player), lifetime)
    call('PEXPIRE', key.token(token), lifetime)
  end
end

local function spend_code(code)
  local made = wall - TRANSFER + call('PTTL', key.transfer(code))
  local player = call('GETDEL', key.transfer(code))
  local name, revoked = unpack(player and call('HMGET', key.player(player), 'name', 'revoked') or {})
  return name and made > (tonumber(revoked) or 0) and player
end

-- identify(token, transfer code or nil, ms until an unused guest expires)
--   -> {'known', identity} | {'banned', reason} | false
-- With a code, the code is spent and the token becomes one more key to its player.
function ops.identify(token, code, lifetime)
  local player = code and spend_code(code)
  if player then add_token(player, token) else player = call('GET', key.token(token)) end
  if not player then return false end
  local trouble = token_trouble(player, token)
  if trouble and trouble[1] == 'banned' then return trouble end
  if trouble then
    drop_token(player, token)
    return false
  end
  call('HSET', key.player(player), 'token:' .. token, wall)
  keep_guest(player, lifetime)
  return { 'known', identity(player) }
end

-- keep_guests(players, ms until an unused guest expires)
function ops.keep_guests(players, lifetime)
  for _, player in ipairs(players) do keep_guest(player, lifetime) end
end

-- check_tokens(player, tokens) -> for each, its trouble or false
function ops.check_tokens(player, tokens)
  local found = {}
  for i, token in ipairs(tokens) do found[i] = token_trouble(player, token) or false end
  return found
end

-- offer_transfer(player, their token, code) -> ms for which it works, or 'revoked'
function ops.offer_transfer(player, token, code)
  if token_trouble(player, token) then return 'revoked' end
  -- A code that is made in the millisecond of a revocation, but after it, must count as later.
  local is_just_revoked = tonumber(call('HGET', key.player(player), 'revoked')) == wall
  call('SET', key.transfer(code), player, 'PX', TRANSFER + (is_just_revoked and 1 or 0))
  return TRANSFER
end

-- sign_out(player, their token, whether to end all others instead) -> true, or 'revoked'
function ops.sign_out(player, token, others)
  if token_trouble(player, token) then return 'revoked' end
  if others then
    revoke_tokens(player, token)
  else
    drop_token(player, token)
    recheck_tokens(player)
  end
  return true
end
