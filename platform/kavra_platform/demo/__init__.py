"""A demo class of simulated learners, whose answers the real grader has graded."""
