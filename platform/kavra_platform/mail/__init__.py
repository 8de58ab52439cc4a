"""The queue of outgoing mail. Workers send it, so that no request waits for a mail server."""
