from datetime import timedelta


def backoff(tries: int, *, first: float, longest: float) -> timedelta:
    """Returns the pause after that many failed tries. It starts at `first` seconds, and doubles."""
    return timedelta(seconds=min(first * 2 ** min(tries - 1, 30), longest))
