"""Other ways to run one program. Each takes its source, and returns what it printed."""

import json
import logging
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import epicbox
import epicbox.utils
import structlog
from urllib3 import Retry

from kavra_sandbox.backends.docker import DEFAULT_IMAGE
from kavra_sandbox.connection import ENVIRONMENT

from .answers import distinct_answer

Runner = Callable[[str], str]


def cold(program: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        print(program, file=file, flush=True)
        # No inherited PYTHON* or OPENBLAS* setting may slow it down.
        return subprocess.check_output([sys.executable, file.name], text=True, env={})


def docker_run(program: str) -> str:
    command = ["docker", "run", "--rm", "-i", "--network=none", DEFAULT_IMAGE, "python3", "-"]
    return subprocess.check_output(command, input=program, text=True)


def with_epicbox() -> Runner:
    # epicbox still uses an argument that urllib3 2 has dropped.
    epicbox.utils.Retry = lambda method_whitelist, **rest: Retry(allowed_methods=None, **rest)
    epicbox.configure(profiles=[epicbox.Profile("numpy", DEFAULT_IMAGE)])
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))

    def run(program: str) -> str:
        files = [{"name": "main.py", "content": program.encode()}]
        limits = {"cputime": 5, "memory": 256}
        result = epicbox.run("numpy", "python3 main.py", files=files, limits=limits)
        return str(result["stdout"].decode() or result["stderr"].decode())

    return run


@contextmanager
def floor() -> Iterator[Runner]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("floor.py"))]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT
    ) as process:

        def run(program: str) -> str:
            assert process.stdout
            print(json.dumps(program), file=process.stdin, flush=True)
            return str(json.loads(process.stdout.readline()))

        print(json.dumps(distinct_answer()), file=process.stdin, flush=True)
        yield run
