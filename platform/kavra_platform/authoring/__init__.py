"""Uploads: checked by a slot, previewed, and published."""
