"""Ways to start the runner. Each module has `connect() -> Connection`."""
