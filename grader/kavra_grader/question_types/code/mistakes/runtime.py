"""Source code of the helpers that derived programs may call. It runs only in the sandbox."""

DEFERRED_STEP = """
_kavra_pending = []

def _kavra_defer(value, step):
    _kavra_pending[:] = [step]
    return value

def _kavra_resume(value):
    return _kavra_pending.pop()(value) if _kavra_pending else value
"""

ONE_CALL = """
_kavra_inside = []

def _kavra_within(call):
    _kavra_inside.append(True)
    try:
        return call()
    finally:
        _kavra_inside.pop()
"""

PICKED = """
def _kavra_picked(array, index):
    picked = _np.zeros(_np.shape(array), dtype=bool)
    picked[index] = True
    return picked
"""

DEFINITIONS = {
    "_np": "import numpy as _np",
    "_kavra_defer": DEFERRED_STEP,
    "_kavra_resume": DEFERRED_STEP,
    "_kavra_inside": ONE_CALL,
    "_kavra_within": ONE_CALL,
    "_kavra_picked": PICKED,
}
