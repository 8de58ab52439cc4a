"""The one way in for an answer: submit it, grade it, and wait for the result."""
