"""Decides what answers are worth. `rules`, `marks` and `grades` are pure functions; the other
modules read the database for them.
"""
