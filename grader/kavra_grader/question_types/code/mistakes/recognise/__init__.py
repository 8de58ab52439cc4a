"""Finds the parts of a solution that rules edit, in whatever style they are written."""
