"""The gateway: sockets, sessions, HTTP routes and limits."""
