"""Each game's TV channel."""
