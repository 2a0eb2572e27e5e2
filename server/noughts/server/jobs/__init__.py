"""The work that goes on in the background, without a command."""
