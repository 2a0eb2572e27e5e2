-- The analyses of finished games, each made by one node and kept as long as its game.

-- claim_analysis(game, lease) -> the analysis, or else whether this node is the one to make it
function ops.claim_analysis(game, lease)
  local stored = call('GET', key.analysis(game))
  if stored then return stored end
  local maker = call('GET', key.analysing(game))
  if maker and maker ~= me then return false end
  call('SET', key.analysing(game), me, 'PX', lease)
  return true
end

-- store_analysis(game, analysis)
function ops.store_analysis(game, analysis)
  local lifetime = call('PTTL', key.game(game))
  if lifetime > 0 then call('SET', key.analysis(game), analysis, 'PX', lifetime) end
end
