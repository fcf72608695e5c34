"""Parties: people who queue together."""
