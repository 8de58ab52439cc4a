"""Backs up the site to one file that any later release restores, on SQLite or PostgreSQL."""
