"""Who may take a seat, and whose it is after a guest has signed in."""
