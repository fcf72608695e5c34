"""How entries start, pause and end a match, and unseat its players. Only `Match` calls these."""
