"""The REST API, which calls the same functions as the pages. See docs/operators/api.md."""
