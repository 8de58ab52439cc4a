"""Learners' questions to staff, requests for a second look at a mark, and announcements."""
