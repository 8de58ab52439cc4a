"""The models of marking by hand: a class's rubrics, the marks given with them, and comments."""
