"""Tells learners what has changed for them, on the site and by mail."""
