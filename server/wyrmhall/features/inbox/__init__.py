"""What awaits a user."""
