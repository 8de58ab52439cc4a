"""The site as a whole: the server, root URLs, middleware, error pages and the base template."""
