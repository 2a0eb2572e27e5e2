"""What this server holds for its connected clients, and the one way in which a game is changed."""
