"""Pairs rounds, opens their tables, takes their results, and ends the tournament."""
