"""Telling players whose turn it is, and what they have missed."""
