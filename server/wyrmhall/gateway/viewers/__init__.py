"""Sending each table's updates to the sockets and streams on this node that watch it."""
