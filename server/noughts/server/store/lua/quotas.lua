-- What each client address has used, over all nodes. An address is known by its hash.

-- charge({{rate, address, count, limit}, ...}, ms in which a count runs)
--   -> for each, {its total, the ms that are left}
function ops.charge(charges, window)
  local totals = {}
  for i, charge in ipairs(charges) do
    local rate, address, count, limit = unpack(charge)
    local quota = key.quota(rate .. ':' .. address)
    local total = call('INCRBY', quota, count)
    call('PEXPIRE', quota, window, 'NX')
    totals[i] = { total, call('PTTL', quota) }
    if total >= limit then post_to_others(nodes, { 'spent', rate, address, tostring(totals[i][2]) }) end
  end
  return totals
end

-- crowds(process, "address=connections ..."): tell the other nodes who has many connections here
function ops.crowds(process, counts)
  post_to_others(nodes, { 'crowds', process, counts })
end
