"""Reading lesson and course files, with every problem at its line."""
