-- The queues of engines' turns, one for each engine and variant. store/turns.py describes them.
-- A waiting turn's score is its rank in seconds. A claimed turn's score is the end of its claim in
-- milliseconds, plus a fraction by which the claimant knows that the claim is still its own.

local CLAIMED = 1e11 -- above every time in seconds, and below every time in milliseconds
local MOST_EXPIRED = 1000 -- most claims of one queue that a survey ends
local MOST_PASSED = 500 -- most turns of one queue that a claim looks past
local MOST_GAMES = 200 -- most games of one player that are sent to the back

local function count_waiting(index)
  return call('ZCOUNT', index, 0, CLAIMED)
end

local function rank_of(score)
  return math.floor(score * 1000 + 0.5)
end

-- The waiting turn that is first in any of the queues: its queue, game and score.
local function first_waiting(queues)
  local queue, game, score = nil, nil, CLAIMED
  for _, name in ipairs(queues) do
    local first = call('ZRANGE', key.turns(name), 0, 0, 'WITHSCORES')
    if first[1] and tonumber(first[2]) < score then queue, game, score = name, first[1], tonumber(first[2]) end
  end
  return queue, game, score
end

-- The same, but passing over the games in `occupied`, and those whose memory another process holds.
local function first_free(queues, holder, occupied)
  local queue, game, score, passed = nil, nil, CLAIMED, {}
  for _, id in ipairs(occupied) do passed[id] = true end
  for _, name in ipairs(queues) do
    local engine = ':' .. string.match(name, '^[^:]*')
    local waiting = call('ZRANGE', key.turns(name), 0, score, 'BYSCORE', 'LIMIT', 0, MOST_PASSED, 'WITHSCORES')
    for i = 1, #waiting, 2 do
      if not passed[waiting[i]] and (call('GET', key.memory(waiting[i] .. engine)) or holder) == holder then
        queue, game, score = name, waiting[i], tonumber(waiting[i + 1])
        break
      end
    end
  end
  return queue, game, score
end

local function is_mine(index, game, mark)
  local score = tonumber(call('ZSCORE', index, game))
  return score ~= nil and score > CLAIMED and score % 1 == mark
end

-- claim_turn(queues, mark, lease, {holder, occupied games} or false for engines with no memory)
--   -> {{queue, rank, game, record} or false, the queues with turns left, how many, their best rank}
function ops.claim_turn(queues, mark, lease, memories)
  local claimed = false
  while not claimed do
    local queue, game, score = (memories and first_free or first_waiting)(queues, unpack(memories or {}))
    if not queue then return { false, {}, 0, 0 } end
    local record = record_of(game)
    set_score(key.turns(queue), game, record and now + lease + mark)
    claimed = record and { queue, rank_of(score), game, record }
  end
  local left, total = {}, 0
  for _, queue in ipairs(queues) do
    local count = count_waiting(key.turns(queue))
    if count > 0 then left[#left + 1], total = queue, total + count end
  end
  return { claimed, left, total, total > 0 and rank_of(select(3, first_waiting(left))) or 0 }
end

-- defer_turns(player, queues): their other waiting turns go to the back, so that players take turns.
function ops.defer_turns(player, queues)
  local games = call('HKEYS', key.seated(player))
  if #games < 2 then return end
  local scores = {}
  for i = 1, math.min(#games, MOST_GAMES) do scores[2 * i - 1], scores[2 * i] = now / 1000, games[i] end
  for _, queue in ipairs(queues) do call('ZADD', key.turns(queue), 'XX', 'GT', unpack(scores)) end
end

-- renew_turns({queue, game, mark} for each, lease) -> for each, whether it is still this node's
function ops.renew_turns(claims, lease)
  local kept = {}
  for i, claim in ipairs(claims) do
    local index, game, mark = key.turns(claim[1]), claim[2], claim[3]
    kept[i] = is_mine(index, game, mark)
    if kept[i] then set_score(index, game, now + lease + mark) end
  end
  return kept
end

-- announce_turn(queue): tells the other nodes that a turn is waiting.
function ops.announce_turn(queue)
  post_to_others(nodes, { 'turn', queue })
end

-- release_turn(queue, game, mark, rank): gives a claimed turn back, for any node to take.
function ops.release_turn(queue, game, mark, rank)
  if is_mine(key.turns(queue), game, mark) then
    set_score(key.turns(queue), game, rank / 1000)
    ops.announce_turn(queue)
  end
end

-- survey_turns(the queues that this node serves)
--   -> {queue, how many wait, the first one's rank} for each queue in which any do
-- It also puts the turns whose claims have run out back in their queues.
function ops.survey_turns(queues)
  local found, any_served = {}, call('EXISTS', key.served) == 1
  for _, queue in ipairs(queues) do
    local index = key.turns(queue)
    if call('EXISTS', index) == 1 then
      call('HSET', key.served, queue, now)
      for _, game in ipairs(call('ZRANGE', index, CLAIMED, now, 'BYSCORE', 'LIMIT', 0, MOST_EXPIRED)) do
        set_score(index, game, now / 1000)
      end
      local waits, _, score = first_waiting({ queue })
      if waits then found[#found + 1] = { queue, count_waiting(index), rank_of(score) } end
    elseif any_served then
      call('HDEL', key.served, queue)
    end
  end
  return found
end

-- turns_ahead({queue, game} for each, queues)
--   -> for each, how many wait before it in all of `queues`, or false if it is not waiting
function ops.turns_ahead(turns, queues)
  local used, found = {}, {}
  for _, queue in ipairs(queues) do
    if call('EXISTS', key.turns(queue)) == 1 then used[#used + 1] = key.turns(queue) end
  end
  for i, turn in ipairs(turns) do
    local own = key.turns(turn[1])
    local score = call('ZSCORE', own, turn[2])
    found[i] = score and tonumber(score) < CLAIMED and call('ZRANK', own, turn[2])
    for _, index in ipairs(found[i] and used or {}) do
      if index ~= own then found[i] = found[i] + call('ZCOUNT', index, 0, '(' .. score) end
    end
  end
  return found
end

-- last_served(queue) -> when a node that serves it last saw a turn in it, or false
function ops.last_served(queue)
  return tonumber(call('HGET', key.served, queue)) or false
end
