"""Splits a new runner into its two long-lived processes: the supervisor and the zygote."""

import os
import socket
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from . import cgroups, kernel
from .working_folder import WorkingFolder


def main(settings: dict[str, Any]) -> None:
    """Forks, and then loads each process's own module.

    The supervisor must not load numpy, and each module in the zygote slows every fork.
    In `settings`, `path` lists the folders of numpy and pyseccomp, and `files` is the folder to
    keep jobs' files in. `container` is None, or has the folder for a chroot and the cgroup limits
    to expect. `libraries` are loaded besides numpy, and `packages` are all that they may import.
    """
    container = settings["container"]
    if container and (missing := cgroups.unenforced(container)):
        sys.exit(f"this host does not enforce the container's {' and '.join(missing)} limit")
    sys.path += [folder for folder in settings["path"] if folder not in sys.path]
    to_zygote, to_supervisor = socket.socketpair(type=socket.SOCK_SEQPACKET)
    # Each child sends its own /proc/PID/status, which `hidepid` would hide from the supervisor.
    status_reader, status_writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
    folder = WorkingFolder(Path(settings["files"]))
    supervisor_pid = os.getpid()
    if not os.fork():
        to_zygote.close()
        status_reader.close()
        kernel.die_with(supervisor_pid)
        jail = container["jail"] if container else None
        import_module(".zygote", __package__).main(to_supervisor, status_writer, jail, settings)
    kernel.hide_memory()
    to_supervisor.close()
    status_writer.close()
    kills = cgroups.MemoryKills() if container else None
    try:
        import_module(".supervisor", __package__).main(to_zygote, status_reader, kills, folder)
    finally:
        # The worker would do this, but it may have been killed.
        folder.remove()
