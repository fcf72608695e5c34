"""The built-in games. They are found through entry points, as any other game is."""
