"""Sitting, playing and watching at a table."""
