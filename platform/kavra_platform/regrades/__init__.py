"""Grading stored answers again after a question has been corrected."""
