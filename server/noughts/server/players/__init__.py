"""Identities, presence and ratings."""
