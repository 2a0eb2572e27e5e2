"""Game files, and the games that are read from them."""
