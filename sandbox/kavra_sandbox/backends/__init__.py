"""Ways to start the runner. Each module has `connect`, `installed_libraries` and `add_torch`."""
