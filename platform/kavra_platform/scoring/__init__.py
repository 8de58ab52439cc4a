"""Decides what answers are worth. `rules`, `marks`, `grades` and `final` are pure functions; the
other modules read the database for them.
"""
