"""Publishes lessons: uploads, previews and `kavra sync`."""
