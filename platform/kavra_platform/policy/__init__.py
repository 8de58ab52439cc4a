"""Decides whether a person may open, answer or see the key of something, now."""
