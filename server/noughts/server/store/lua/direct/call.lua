-- Ends each script of this folder, which begins with keys.lua and defines `ops`. See direct.py.
--
-- KEYS[1]  the realm's own hash
-- ARGV[1]  the realm's key prefix
-- ARGV[2]  the operation
-- ARGV[3]  msgpack: its arguments

return cmsgpack.pack(ops[ARGV[2]](unpack(cmsgpack.unpack(ARGV[3]))) or false)
