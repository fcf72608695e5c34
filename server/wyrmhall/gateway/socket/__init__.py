"""The websocket: its handshake, its frames, and the session that answers its requests."""
