"""The names that the editor completes. Python's own introspection supplies them."""

import inspect
import json
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import numpy as np

# The editor takes "" for any other value before a dot.
OWNERS = {"np": np, "np.linalg": np.linalg, "np.random": np.random, "": np.ndarray}
# Other submodules, such as `ma`, would only stand in the way of names such as `max`.
KEPT = {"linalg", "random", "fft", "newaxis"}
MAX_SIGNATURE = 160


def _signature(name: str, value: object) -> str:
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(value).parameters.values()  # type: ignore[arg-type]
        bare = (each.replace(annotation=each.empty) for each in parameters if each.name != "self")
        listed = ", ".join(map(str, bare)).replace("<no value>", "…")
        return f"{name}({listed})"[:MAX_SIGNATURE]
    return ""


def _names(owner: object) -> Iterator[tuple[str, str]]:
    for name in getattr(owner, "__all__", dir(owner)):
        # Looking a submodule up would import it.
        value = vars(owner).get(name)
        is_module = value is None or inspect.ismodule(value)
        if not name.startswith("_") and (not is_module or name in KEPT):
            yield name, _signature(name, value)


@cache
def numpy_completions() -> str:
    """Returns JSON: for each owner, each name with its signature, if it has one."""
    with warnings.catch_warnings(action="ignore"):
        return json.dumps({prefix: dict(_names(owner)) for prefix, owner in OWNERS.items()})
