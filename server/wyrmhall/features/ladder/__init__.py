"""Each game's standing ladder for bot accounts."""
