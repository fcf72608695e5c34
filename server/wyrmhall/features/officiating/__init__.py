"""What an organiser can do at a table."""
