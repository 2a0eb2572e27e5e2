"""Realms for the tests of backups and exports, and ways to act between a command's steps."""

import msgpack

from noughts.server import read_settings
from noughts.server.store.direct import Direct
from tests.support.samples import store_sample

_CONTENTS = """
local found = {}
for _, name in ipairs(redis.call('KEYS', ARGV[1] .. '*')) do
  local kind = redis.call('TYPE', name).ok
  local how = ({ string = { 'GET' }, list = { 'LRANGE', 0, -1 }, set = { 'SMEMBERS' },
    hash = { 'HGETALL' }, zset = { 'ZRANGE', 0, -1, 'WITHSCORES' } })[kind]
  local value = redis.call(how[1], name, unpack(how, 2))
  found[name:sub(#ARGV[1] + 1)] = { kind, value, redis.call('PTTL', name) > 0 }
end
return cmsgpack.pack(found)
"""


def settings_for(redis, realm="noughts"):
    return read_settings(redis=getattr(redis, "url", redis), realm=realm, redis_timeout=30)


async def contents(redis, realm="noughts"):
    """Each key's type, its value and whether it expires. The log of actions is left out."""
    prefix, found = f"{{{realm}}}:", {}
    packed = await redis.call("EVAL", _CONTENTS, 1, prefix, prefix)
    for name, (kind, value, expires) in (msgpack.unpackb(packed, raw=True) or {}).items():
        if kind in (b"hash", b"zset"):
            value = dict(zip(value[::2], value[1::2], strict=True))
        found[name.decode()] = kind, set(value) if kind == b"set" else value, expires
    found.pop("actions", None)
    if "realm" in found:
        found["realm"][1].pop(b"restored", None)
    return found


async def load_sample(redis, name):
    """Store a sample, without the servers that wrote it, and return it."""
    sample = await store_sample(redis, name)
    await redis.call("DEL", "{noughts}:nodes")
    return sample


def before_each(patch, step, action):
    """Await `action` before each call of an operation, such as "backup.read"."""
    run = Direct.run

    async def preceded(self, file, op, *arguments):
        if f"{file}.{op}" == step:
            await action()
        return await run(self, file, op, *arguments)

    patch.setattr(Direct, "run", preceded)
