"""The public, read-only HTTP API. docs/api.md describes it."""
