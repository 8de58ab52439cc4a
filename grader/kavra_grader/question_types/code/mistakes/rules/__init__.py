"""One module for each mistake. They are found by this folder, with no list."""
