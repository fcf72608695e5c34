"""Tournaments. docs/architecture.md says how the parts fit."""
