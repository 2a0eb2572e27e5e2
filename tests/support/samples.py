"""The samples of tests/storage: what each format stored."""

import base64
import json
from pathlib import Path


async def store_sample(redis, name):
    """Write the sample to `redis` just as it was stored, and return it."""
    sample = json.loads((Path(__file__).parents[1] / "storage" / name).read_text())
    for command, key, *values in sample["commands"]:
        await redis.call(command, key, *map(base64.b64decode, values))
    return sample
