"""Talking at a table, and muting."""
