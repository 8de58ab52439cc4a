"""Source code that makes a downloaded script behave as in the sandbox. It never runs here."""

SETTINGS = """\
import random
import sys

import numpy as np

# As in the exercises: arrays are printed in full, and random numbers start from a fixed seed.
np.set_printoptions(threshold=sys.maxsize)
np.random.seed(0)
random.seed(0)
"""

HELPERS = {
    "load_data": '''\
def load_data(text):
    """JSON, with rectangular lists of numbers as arrays."""
    import json

    def with_arrays(value):
        if isinstance(value, dict):
            return {key: with_arrays(entry) for key, entry in value.items()}
        if not isinstance(value, list):
            return value
        entries = [with_arrays(entry) for entry in value]
        if entries and all(type(entry) in (int, float, np.ndarray) for entry in entries):
            if len({np.shape(entry) for entry in entries}) == 1:
                array = np.array(entries)
                return array if array.dtype.kind in "if" else entries
        return entries

    return with_arrays(json.loads(text))
''',
    "silent_print": '''\
def silent_print(*values, file=None, **options):
    """Stands for print in the earlier exercises, whose output is not wanted here."""
    if file not in (None, sys.stdout, sys.stderr):
        print(*values, file=file, **options)
''',
    "silence_output": '''\
def silence_output():
    """Until close(), nothing is printed. Then seeds and print options are as they were."""
    import contextlib, io, warnings

    undo = contextlib.ExitStack()
    undo.callback(random.setstate, random.getstate())
    undo.callback(np.random.set_state, np.random.get_state())
    undo.enter_context(np.printoptions())
    undo.enter_context(np.errstate(**np.geterr()))
    undo.enter_context(warnings.catch_warnings())
    undo.enter_context(contextlib.redirect_stdout(io.StringIO()))
    undo.enter_context(contextlib.redirect_stderr(io.StringIO()))
    return undo
''',
}
