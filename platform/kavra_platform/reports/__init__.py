"""Pages on which staff follow progress."""
