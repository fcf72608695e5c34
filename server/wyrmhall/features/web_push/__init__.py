"""Sends new inbox items to browsers whose page is closed."""
