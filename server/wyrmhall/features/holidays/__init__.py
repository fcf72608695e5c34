"""Stopping one's slow clocks for some days."""
