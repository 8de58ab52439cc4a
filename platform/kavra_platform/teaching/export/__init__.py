"""The gradebook as CSV and xlsx."""
