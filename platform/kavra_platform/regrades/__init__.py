"""Grades stored answers again after a question is corrected, and manages a published course."""
