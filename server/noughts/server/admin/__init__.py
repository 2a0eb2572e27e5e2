"""What `noughts admin` and `noughts export` do. It runs in the command's process, not a server's.

The modules here are all that those commands may use of the server.
"""
