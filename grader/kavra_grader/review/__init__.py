"""What `kavra check` finds in the words of a file, and the waivers of its warnings."""
