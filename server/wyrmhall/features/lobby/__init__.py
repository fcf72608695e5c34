"""Finding a game: what is installed, which tables are open, and making a new one."""
