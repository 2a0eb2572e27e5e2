-- Who is online, playing and waiting. It is worked out when asked, so that no move pays for it.

local SAMPLE = 300 -- players looked at one by one; past this, the counts are estimates

local function is_playing(player)
  local games = call('HKEYS', key.seated(player))
  for _, score in ipairs(games[1] and call('ZMSCORE', key.live, unpack(games)) or {}) do
    if score then return true end
  end
end

-- Returns how many players are online, and how many of them are in a live game.
local function count_players()
  local hosted, total = {}, 0
  for i, node in ipairs(nodes) do
    hosted[i] = call('SCARD', key.hosted(node))
    total = total + hosted[i]
  end
  if total == 0 then return 0, 0 end
  local counted, sampled, distinct, playing = {}, 0, 0, 0
  for i, node in ipairs(nodes) do
    local share = math.ceil(hosted[i] * math.min(1, SAMPLE / total))
    for _, player in ipairs(call('SRANDMEMBER', key.hosted(node), share)) do
      sampled = sampled + 1
      if not counted[player] then -- One player may be on several nodes.
        counted[player], distinct = true, distinct + 1
        if is_playing(player) then playing = playing + 1 end
      end
    end
  end
  local online = distinct + total - sampled
  return online, math.floor(playing * online / distinct + 0.5)
end

-- activity(most seekers) -> {online, playing, waiting, seekers}
-- A seeker is {identity, clock, each variant's rating}.
function ops.activity(most)
  local seekers = {}
  for _, player in ipairs(call('ZRANGE', key.seekers, 0, most - 1)) do
    local ticket = read_ticket(player)
    if ticket and ticket.clock:find('^%d+/%d+$') then
      seekers[#seekers + 1] = { identity(player), ticket.clock, ticket.entries }
    else -- An older server has dropped or replaced the ticket.
      call('ZREM', key.seekers, player)
    end
  end
  local online, playing = count_players()
  return { online, playing, call('ZCARD', key.seekers), seekers }
end
