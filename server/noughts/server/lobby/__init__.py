"""Finding a game to play or to watch."""
