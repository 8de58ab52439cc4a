"""What answers are worth. `rules`, `marks` and `grades` decide, and know no database."""
