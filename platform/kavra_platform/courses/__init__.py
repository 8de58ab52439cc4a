"""Courses, lessons and the versions of their questions."""
