"""Prepares a process whose forked children go on running Python."""

import os
from urllib.request import getproxies_environment


def disable_system_proxy_lookup() -> None:
    """Stops Python from asking macOS for proxy settings, which crashes a forked child."""
    if not getproxies_environment():
        os.environ["no_proxy"] = "*"
