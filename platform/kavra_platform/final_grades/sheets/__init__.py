"""Reads scores from a teacher's sheet, and writes grades into a registrar's."""
