"""Draws the values of `params`. This file's text is sent to the sandbox, and only runs there."""

import json
import math
import random
import time
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

MAX_CELLS, MAX_CHARACTERS, MAX_DEPTH, MAX_WHOLE = 400, 200, 3, 10**18


def _stored(value: Any, depth: int = 0) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, np.ndarray) and value.size <= MAX_CELLS:
        return {"array": _stored(value.tolist(), depth)} if value.ndim else _stored(value.item())
    if isinstance(value, list | tuple) and len(value) <= MAX_CELLS and depth < MAX_DEPTH:
        items = [_stored(item, depth + 1) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, str) and len(value) <= MAX_CHARACTERS and value.isprintable():
        return value
    is_number = isinstance(value, int | float) and not math.isnan(value)
    if is_number and (isinstance(value, float) or abs(value) < MAX_WHOLE):
        return value
    raise ValueError("a value must be a number, a short text, or a small list, tuple or array")


def _loaded(stored: Any) -> Any:
    if isinstance(stored, dict):
        ((kind, items),) = stored.items()
        return tuple(map(_loaded, items)) if kind == "tuple" else np.array(items)
    return list(map(_loaded, stored)) if isinstance(stored, list) else stored


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression.strip(), "<string>", "eval")


def _one(params: dict[str, str], require: list[str], given: dict[str, Any], seed: int) -> list[Any]:
    """Returns the values, whether they meet `require`, and the place and text of any error."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    scope, values = {"np": np, "math": math, "rng": np.random.default_rng(seed)}, {}
    place: tuple[Any, ...] = ()
    try:
        for name, code in params.items():
            place = ("params", name)
            values[name] = given[name] if name in given else _stored(eval(_compiled(code), scope))
            # Whatever follows sees just what is stored, so it can be worked out again.
            scope[name] = _loaded(values[name])
        for index, condition in enumerate(require):
            place = ("require", index)
            if not np.all(eval(_compiled(condition), scope)):
                return [values, False, None]
    except Exception as error:
        return [values, False, [list(place), f"{type(error).__name__}: {error}"[:300]]]
    return [values, True, None]


def draw(recipe: str) -> str:
    """Completes each of the `given` draws, and then makes new ones until `wanted` differ."""
    params, require, example, given, seed, wanted, tries, seconds = json.loads(recipe)
    made = [_one(params | example, require, {}, seed)] if example else []
    made += [_one(params, require, values, seed) for values in given]
    fresh: dict[str, list[Any]] = {}
    good, deadline = 0, time.process_time() + seconds
    for number in range(tries):
        if good >= wanted or len(fresh) >= 2 * wanted or time.process_time() > deadline:
            break
        values, fits, error = drawn = _one(params, require, {}, seed + 1 + number)
        if (fits or error) and fresh.setdefault(json.dumps(values), drawn) is drawn:
            good += fits
    return json.dumps([made, list(fresh.values())])
