class Refused(Exception):
    """What was asked for cannot be done, and nothing was changed. The message is for the asker."""
