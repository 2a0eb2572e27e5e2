-- Which server process holds an engine's memory of a game. turns.lua leaves its turns to that one.

-- take_memory(game, engine, holder, lease)
function ops.take_memory(game, engine, holder, lease)
  call('SET', key.memory(game .. ':' .. engine), holder, 'PX', lease)
end

-- renew_memories({game, engine} for each, holder, lease)
--   -> for each, whether the game is unfinished and no other process has taken it
function ops.renew_memories(held, holder, lease)
  local kept = {}
  for i, each in ipairs(held) do
    local name = key.memory(each[1] .. ':' .. each[2])
    local is_mine = (call('GET', name) or holder) == holder
    kept[i] = is_mine and call('ZSCORE', key.due, each[1]) ~= false
    if kept[i] then call('SET', name, holder, 'PX', lease) elseif is_mine then call('DEL', name) end
  end
  return kept
end
