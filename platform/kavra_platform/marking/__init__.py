"""The pages on which staff mark and comment by hand, and on which learners read the outcome."""
