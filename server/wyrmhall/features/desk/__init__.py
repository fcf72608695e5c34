"""A caster's desk, and the overlay that it drives."""
