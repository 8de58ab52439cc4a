"""The models of classes: staff, enrolments, assignments and extensions."""
