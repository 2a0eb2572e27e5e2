"""Noughts beside an earlier commit, Colyseus and boardgame.io, in one run and under one driver."""
