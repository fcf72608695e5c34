"""HTTP: its connections, its guards, event streams and the browser app's files."""
