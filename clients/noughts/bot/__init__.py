"""The remote bot behind `noughts bot`. It has no public names."""
