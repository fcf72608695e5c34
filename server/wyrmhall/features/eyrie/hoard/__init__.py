"""A clan's hoard: goods that its members give and take."""
