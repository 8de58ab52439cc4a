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
        if not name.startswith("_"):
            yield name, _signature(name, vars(owner).get(name))


@cache
def numpy_completions() -> str:
    """Returns JSON: for each owner, each name with its signature, if it has one."""
    with warnings.catch_warnings(action="ignore"):
        return json.dumps({prefix: dict(_names(owner)) for prefix, owner in OWNERS.items()})
