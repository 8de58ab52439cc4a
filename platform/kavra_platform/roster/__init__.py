"""A class's roster: imports, invitations, join requests and password resets."""
