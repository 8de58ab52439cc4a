"""Runs each program in a fork of a warm process, with no isolation and no limits.

It reads a program as one line of JSON, and prints its output as one.
"""

import gc
import io
import json
import os
import sys
from contextlib import redirect_stdout


def serve() -> None:
    # As warm as the sandbox's zygote, or the ratio would flatter the sandbox.
    warm_up = json.loads(sys.stdin.readline())
    with redirect_stdout(io.StringIO()):
        for _ in range(10):
            exec(warm_up, {})
    gc.collect()
    gc.freeze()
    for line in sys.stdin:
        reader, writer = os.pipe()
        if not (pid := os.fork()):
            os.dup2(writer, 1)
            exec(json.loads(line), {"__name__": "__main__"})
            sys.stdout.flush()
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader) as output:
            printed = output.read()
        os.waitpid(pid, 0)
        print(json.dumps(printed), flush=True)


if __name__ == "__main__":
    serve()
