"""Tournaments as pure code: the log's entries, the state that they add up to, and pairing."""
