"""Writes the protocol's JSON Schema and the browser's types, or with --check compares them."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from tools.protocol_schema import build_schema

ROOT = Path(__file__).parents[1]
SCHEMA = Path("docs/protocol.schema.json")
TYPES = Path("clients/noughts/web/protocol.d.ts")


def generate() -> dict[Path, str]:
    """What each file should hold."""
    schema = json.dumps(build_schema(), indent=2) + "\n"
    node = ["node", "tools/protocol-types.js"]
    return {SCHEMA: schema, TYPES: subprocess.check_output(node, input=schema, text=True, cwd=ROOT)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    parser.add_argument("--root", type=Path, default=ROOT, help="the folder that holds the files")
    options = parser.parse_args()
    stale = []
    for name, text in generate().items():
        path = options.root / name
        if not options.check:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            stale.append(f"{name} does not match noughts.protocol. Run `make protocol`.")
    sys.exit("\n".join(stale) or None)


if __name__ == "__main__":
    main()
