"""Answers that a player leaves for later decisions."""
