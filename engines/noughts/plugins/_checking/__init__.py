"""`noughts plugins check`."""
