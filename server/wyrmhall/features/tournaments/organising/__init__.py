"""Making a tournament, entering it, and what its organisers can do."""
