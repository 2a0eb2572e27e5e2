"""A server's plugin folder: its saves, their checks, and the versions that are served."""
