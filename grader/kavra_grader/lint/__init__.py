"""The checks of a file's texts in `kavra check`, and the waivers of its warnings."""
