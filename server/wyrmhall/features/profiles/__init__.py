"""A user's profile and finished matches."""
