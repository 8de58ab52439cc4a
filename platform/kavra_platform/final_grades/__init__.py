"""The way to a final grade: weights, letters, columns for other work, and closing the term."""
