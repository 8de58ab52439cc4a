"""The API's request and response bodies.

Their names, fields and docstrings are published in the schema. Each field is filled explicitly, so
that renaming something inside Kavra cannot change the API.
"""
