"""Runs a function in a throwaway process, since each library in the zygote slows every fork."""

import os
from collections.abc import Callable


def run_forked(work: Callable[[], bytes]) -> bytes:
    """Returns the result of `work`. If it raises, raises OSError with the same message."""
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        failed = True
        try:
            with os.fdopen(writer, "wb") as stream:
                try:
                    stream.write(work())
                except Exception as error:
                    stream.write(str(error).encode())
                    raise
            failed = False
        finally:
            os._exit(failed)
    os.close(writer)
    with os.fdopen(reader, "rb") as source:
        answer = source.read()
    if os.waitpid(pid, 0)[1]:
        raise OSError(answer.decode(errors="replace"))
    return answer
