"""Lesson files, question types and grading. Nothing here knows of Django."""
