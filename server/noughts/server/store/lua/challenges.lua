-- The limits on challenges, and the bots that take them. `challenge` is in store/script_args.py.

local WINDOW = 60000 -- ms in which a player's unaccepted challenges are counted
local BOTS_LOOKED_AT = 1000

-- Returns nothing if the challenge may be made, or else {why, the challenged player, ...}.
local function challenge_rejection(challenge)
  local from, to = challenge.from, challenge.to
  -- An offer of a rematch is in a finished game, so a game in both of these is a challenge.
  for _, game in ipairs(call('SMEMBERS', key.offers(to))) do
    if call('HEXISTS', key.seated(from), game) == 1 then return { 'repeat', to, game } end
  end
  if not (is_present(to) and may_play(to)) then return { 'offline', to } end
  if not challenge.most then return end
  local in_all, to_one, waiting = unpack(challenge.most)
  local made = call('HMGET', key.challenges(from), 'all', to)
  if (tonumber(made[1]) or 0) >= in_all then return { 'challenges', to } end
  if (tonumber(made[2]) or 0) >= to_one then return { 'pestering', to } end
  if call('SCARD', key.offers(to)) >= waiting then return { 'swamped', to } end
end

-- Counts a challenge that is made, with 1, or takes back one that is accepted, with -1.
local function count_challenge(from, to, change)
  local counts = key.challenges(from)
  if change < 0 and (tonumber(call('HGET', counts, to)) or 0) < 1 then return end
  call('HINCRBY', counts, 'all', change)
  call('HINCRBY', counts, to, change)
  call('PEXPIRE', counts, WINDOW, 'NX')
end

-- set_challenges(player, whether they take any, a bot's variants joined by spaces or false)
function ops.set_challenges(player, accept, variants)
  if not may_play(player) then return end
  call('HSET', key.player(player), 'challenges', accept and '1' or '0')
  if variants then call('HSET', key.player(player), 'plays', variants) end
  if not list_bot(player) then call('ZREM', key.bots, player) end
end

-- bots() -> those that are online and take challenges
function ops.bots()
  local found = {}
  for _, player in ipairs(call('ZRANGE', key.bots, 0, BOTS_LOOKED_AT - 1)) do
    if is_present(player) then found[#found + 1] = player end
  end
  return found
end
