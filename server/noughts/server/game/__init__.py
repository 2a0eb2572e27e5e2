"""What a game is and how it changes. Pure: no I/O, no clock and no random numbers."""
