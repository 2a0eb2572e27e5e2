"""Redis: the only truth, and the only part that knows how it is kept."""
