"""Whose turn it is, in games over days."""
