"""Downloading your data, erasing a name from past matches, and closing the HTTP API."""
