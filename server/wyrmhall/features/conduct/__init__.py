"""Limits on the requests with which one person could hold up or bother others."""
