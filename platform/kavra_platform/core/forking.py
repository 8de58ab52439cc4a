"""Readies a process whose forked children go on running Python."""

import os
from urllib.request import getproxies_environment


def disable_system_proxy_lookup() -> None:
    """Where the environment names none, Python asks macOS, which crashes a forked child."""
    if not getproxies_environment():
        os.environ["no_proxy"] = "*"
