"""Compares outputs and values by what they mean rather than how they are written."""
