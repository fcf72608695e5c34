"""Finished matches, as files and as frames."""
