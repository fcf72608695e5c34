"""`wyrmhall bot`: runs a function of the user's as a player."""
