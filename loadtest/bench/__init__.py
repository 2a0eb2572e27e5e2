"""Noughts beside Colyseus and boardgame.io, in one run and under one driver."""
