"""The API's operations. Their names and docstrings are published in the schema."""
