"""The pages of a class's staff: assignments, the gradebook, settings and exports."""
