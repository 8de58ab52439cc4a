"""Parses a roster file into people. It needs no database and no settings."""
