"""What the operator can do to users and tables."""
