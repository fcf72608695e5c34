"""A user's e-mail address, and what is sent to it."""
