"""Friends, and who may see or invite a user."""
