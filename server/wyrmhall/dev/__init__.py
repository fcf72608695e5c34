"""Tools for a game's author: `wyrmhall new-game` and `wyrmhall dev`. A node imports none of it."""
