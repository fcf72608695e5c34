"""Playing again with the same people."""
