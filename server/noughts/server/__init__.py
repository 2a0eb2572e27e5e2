"""The server. Run it with `noughts serve`; nothing in this package is public."""
