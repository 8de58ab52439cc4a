"""Ways to start the runner. Each module has `connect(libraries)` and `installed_libraries()`."""
