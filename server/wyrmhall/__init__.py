"""A real-time websocket service for tabletop games."""
