"""Clans: clubs with a page, officers and chat."""
