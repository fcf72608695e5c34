"""Copies a SQLite store to PostgreSQL. The schema says what there is, so it knows no feature."""
