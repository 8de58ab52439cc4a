"""The REST API: thin callers of the functions that the pages call. See docs/operators/api.md."""
