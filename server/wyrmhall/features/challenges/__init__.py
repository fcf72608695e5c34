"""Asking particular people to a game."""
