"""A folder for each thing that a user would name. No feature imports another."""
