"""Runs one function of a module with Django set up, and prints its result as JSON.

Usage: python -m benchmarks.step MODULE FUNCTION [ARGUMENT ...]
"""

import json
import sys
import time
from importlib import import_module
from typing import Any

import django
import psutil
from django.db import connection
from django.test.utils import CaptureQueriesContext


def serve_timings(client: Any, paths: dict[str, str]) -> None:
    """Prints the pages' names, and then times the page of each name that it reads."""

    def cpu() -> float:
        if connection.vendor != "postgresql":
            return time.process_time()
        connection.ensure_connection()
        backend = psutil.Process(connection.connection.info.backend_pid)
        return time.process_time() + float(sum(backend.cpu_times()[:2]))

    print(json.dumps(list(paths)), flush=True)
    for line in sys.stdin:
        with CaptureQueriesContext(connection) as queries:
            start, used = time.perf_counter(), cpu()
            if (status := client.get(paths[line.strip()]).status_code) != 200:
                raise RuntimeError(f"{line.strip()} answered {status}")
            figures = {"seconds": time.perf_counter() - start, "cpu": cpu() - used}
        print(json.dumps(figures | {"queries": len(queries)}), flush=True)


if __name__ == "__main__":
    django.setup()
    module, function, *arguments = sys.argv[1:]
    print(json.dumps(getattr(import_module(module), function)(*arguments)))
