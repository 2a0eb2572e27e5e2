"""Sockets, HTTP and limits: bytes in, commands out."""
