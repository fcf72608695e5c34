"""Alerts that reach a browser whose page is closed."""
