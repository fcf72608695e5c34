"""The node's health, metrics, description and backup."""
