"""Finished public matches in bulk, as JSON Lines."""
