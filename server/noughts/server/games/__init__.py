"""What commands do to games, and who is told."""
