-- What every operation shares: the stored format, the realm's clock, and reading records.
-- The files of this folder are joined into one script; batch.lua has its keys and arguments.

local FORMAT = '2'
local OUTAGE = 1500 -- ms without any call from any node
local STAMP = 100 -- ms between writes of the time last seen

local call = redis.call
local me = ARGV[2]
local batch = cmsgpack.unpack(ARGV[3])
local entering = batch[1] and batch[1][1] == 'enter'
local ops, errors = {}, {}

local realm = call('HMGET', key.realm, 'format', 'seen', 'lost', 'ended', 'backup')
local format = realm[1] or FORMAT
if format == 'restoring' then
  return redis.error_reply('ERR a restore of this realm has not finished. '
    .. 'Wait for it, or run `noughts admin restore` again')
elseif format ~= FORMAT and format ~= '1' then
  return redis.error_reply('FORMAT ' .. format)
end
if realm[5] then call = preserving(realm[5], me) end

-- Realm time is Redis's clock less every outage. All deadlines are in realm time, so an outage
-- stops every game's clock without a write to any game.
local time = call('TIME')
local micros = time[1] * 1000000 + time[2]
local wall = math.floor(micros / 1000)
local seen = tonumber(realm[2]) or wall
local lost = tonumber(realm[3]) or 0
local gap = wall - seen
if gap > OUTAGE or gap < 0 then lost = lost + gap - STAMP end
-- An attempt to enter is no end to an outage: it may yet fail for want of replicas.
if not realm[1] or (not entering and (gap >= STAMP or gap < 0 or ARGV[4] == '1')) then
  call('HSET', key.realm, 'format', format, 'seen', wall, 'lost', lost)
end
local now = wall - lost

-- Finished games are ordered by a number: Unix time in microseconds, except that it never repeats
-- and never goes back, even if Redis's clock does.
local ended = math.max(micros, tonumber(realm[4]) or 0, gap < 0 and (seen + STAMP) * 1000 or 0)
local ended_at_first = gap >= 0 and ended

local function report(what, failure)
  errors[#errors + 1] = what .. ': ' .. tostring(type(failure) == 'table' and failure.err or failure)
end

-- The table that msgpack bytes hold; nothing if there are none or they are damaged.
local function unpacked(bytes)
  if not bytes then return end
  local ok, value = pcall(cmsgpack.unpack, bytes)
  return ok and type(value) == 'table' and value or nil
end

-- A game's record, or false. MGET, because GET would raise on a key of another type.
local function record_of(game)
  return call('MGET', key.game(game))[1]
end

-- Adds {game, record} to `found` if the game is stored, and returns whether it is.
local function collect(found, game)
  local record = record_of(game)
  if record then found[#found + 1] = { game, record } end
  return record and true
end

-- A score puts the game in the index, false takes it out, and nil leaves it as it is.
local function set_score(index, game, score)
  if score then
    call('ZADD', index, score, game)
  elseif score == false then
    call('ZREM', index, game)
  end
end
