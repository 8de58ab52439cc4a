"""What learners answered, and the results."""
