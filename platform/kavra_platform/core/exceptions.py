class Refused(Exception):
    """An action cannot be done, and nothing was changed. The message is shown to the user."""
