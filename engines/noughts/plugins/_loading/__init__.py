"""From what was typed to a registry of plugins."""
