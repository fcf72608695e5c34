"""The lobby: accounts, the opening of tables, and matchmaking."""
