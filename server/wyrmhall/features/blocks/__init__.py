"""Keeping another user away."""
