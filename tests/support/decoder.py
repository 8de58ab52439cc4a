"""Answers to the bundled decoder lesson, for tests and benchmarks of the whole site."""

LESSON = "/courses/transformers/decoder/"
EXERCISE = "masked-and-cross"

GIVEN = """import numpy as np

def softmax(z):
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)

y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
enc = np.random.default_rng(0).normal(size=(5, 2))
"""
RIGHT = f"""{GIVEN}
past = np.tril(np.ones((len(y), len(y)), dtype=bool))
print(np.round(softmax(np.where(past, y @ y.T / np.sqrt(2), -np.inf)), 3))
print(softmax(y @ enc.T / np.sqrt(2)).shape)
"""
TRANSPOSED = RIGHT.replace("y @ enc.T", "enc @ y.T")
UNSCALED = RIGHT.replace(" / np.sqrt(2)", "")
ENDLESS = "while True:\n    pass\n"


def slow(seconds):
    """Right, after a pause in the first run alone."""
    return f"{RIGHT}import time\ntime.sleep({seconds} if len(y) == 3 else 0)\n"
