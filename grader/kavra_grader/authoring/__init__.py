"""Creates starter files for authors, and the JSON Schema for their editor."""
