"""The map, and expeditions to its sites."""
