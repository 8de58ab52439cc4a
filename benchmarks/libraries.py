"""Compares a run that uses a library with starting Python for it, and measures its runner."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from kavra_sandbox import Job, Limits, Sandbox
from kavra_sandbox.connection import ENVIRONMENT

from .timing import Row, in_turns, percentile

ROUNDS, WARM_RUNS = 4, 6
# Each library's program, which prints True, and how many times faster than cold it should be.
PROGRAMS = {
    "scipy": (
        """
import numpy as np
from scipy import optimize, stats
least = optimize.minimize_scalar(lambda x: (x - 1) ** 2 + np.exp(x)).x
print(0.6 < stats.norm.cdf(least) < 0.7)
""",
        25,
    ),
    "pandas": (
        """
import pandas as pd
frame = pd.DataFrame({"city": list("abc") * 20, "rain": range(60)})
print(frame.groupby("city")["rain"].mean()["b"] == 29.5)
""",
        10,
    ),
    "matplotlib": (
        """
import io
import matplotlib.pyplot as plt
plt.plot([3, 2, 1.5, 1.2])
plt.xlabel("step")
plt.savefig(picture := io.BytesIO(), format="png")
print(picture.tell() > 1000)
""",
        4,
    ),
    "sklearn": (
        """
import numpy as np
from sklearn.linear_model import LogisticRegression
x = np.random.default_rng(0).normal(size=(100, 2))
print(LogisticRegression().fit(x, x[:, 0] > 0).score(x, x[:, 0] > 0) > 0.9)
""",
        25,
    ),
    "torch": (
        """
import torch
model, x = torch.nn.Linear(4, 1), torch.randn(16, 4)
optimiser = torch.optim.SGD(model.parameters(), lr=0.01)
(loss := model(x).square().mean()).backward()
optimiser.step()
print(bool(model(x).square().mean() < loss))
""",
        40,
    ),
}


def _confirm(printed: str) -> None:
    if printed != "True\n":
        raise RuntimeError(f"a program printed {printed!r}")


def _cold(program: str) -> Callable[[str], None]:
    command, environment = [sys.executable, "-c", program], ENVIRONMENT | {"MPLBACKEND": "agg"}
    return lambda _: _confirm(subprocess.check_output(command, env=environment, text=True))


def _warm(sandbox: Sandbox, job: Job) -> Callable[[str], None]:
    return lambda _: _confirm(sandbox.run(job).stdout)


def _measure(library: str, backends: list[str]) -> Iterator[Row]:
    program, target = PROGRAMS[library]
    job = Job(program, limits=Limits(seconds=20), libraries=(library,))
    with ExitStack() as stack:
        opened = (stack.enter_context(Sandbox(backend)) for backend in backends)
        sandboxes = [each for each in opened if library in each.installed_libraries()]
        if not sandboxes or library not in Sandbox("local").installed_libraries():
            yield Row(library, "not installed")
            return
        contenders = {each.backend: (_warm(each, job), WARM_RUNS) for each in sandboxes}
        times = in_turns(contenders | {"cold": (_cold(program), 1)}, ROUNDS)
        cold = percentile(times["cold"])
        for sandbox in sandboxes:
            warm, name = percentile(times[sandbox.backend]), f"{library}, {sandbox.backend}"
            (memory,) = sandbox.warm_libraries().values()
            figure = f"{warm * 1000:.1f} ms; its runner takes {memory} MB"
            ratio = f"{cold / warm:.1f} × faster than cold ({cold * 1000:.0f} ms)"
            yield Row(name, figure, ratio, f"≥ {target} ×", cold / warm >= target)


def measure(backends: list[str]) -> Iterator[Row]:
    for library in PROGRAMS:
        yield from _measure(library, backends)
