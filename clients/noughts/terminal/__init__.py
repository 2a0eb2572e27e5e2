"""The terminal client behind `noughts play` and `noughts watch`. It has no public names."""
