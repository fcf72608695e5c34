"""A bot that answers challenges by a rule."""
