-- Runs one node's operations in order, as one atomic step.
--
-- KEYS[1]  the realm's own hash
-- ARGV[1]  the realm's key prefix
-- ARGV[2]  the node's id
-- ARGV[3]  msgpack: a list of {operation, arguments...}
-- ARGV[4]  '1' to write something in any case, so that a WAIT after it covers all that was read
--
-- Returns msgpack: {realm time, the inbox, results, the indexes of those that failed,
-- error messages}.
-- The inbox is read first, so a node learns of all changes in the order of their commits.

if not member and not entering then
  return redis.error_reply('EXPELLED this node was silent for too long')
end

local inbox = call('LRANGE', key.inbox(me), 0, -1)
if inbox[1] then call('DEL', key.inbox(me)) end

local results, failed = {}, {}
for i = 1, #batch do
  local op = batch[i]
  local ok, result = pcall(ops[op[1]], op[2], op[3], op[4], op[5])
  results[i] = ok and result or false
  if not ok then
    failed[#failed + 1] = i - 1
    report(op[1], result)
  end
end

if ended ~= ended_at_first then call('HSET', key.realm, 'ended', ended) end

for node, items in pairs(mail) do
  -- Tell the node that it has mail (store/doorbell.py). Once is enough until it has read it.
  if call('RPUSH', key.inbox(node), cmsgpack.pack(items)) == 1 then
    call('SPUBLISH', key.bell(node), 'ring')
  end
end

return cmsgpack.pack({ now, inbox, results, failed, errors })
