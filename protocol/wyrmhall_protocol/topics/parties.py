"""Queueing together."""
