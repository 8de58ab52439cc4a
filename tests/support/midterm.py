"""A small exam, with a marker in each thing that it must keep secret."""

import json

PAPER, KEY = "PAPERMARK", "KEYMARK"
RIGHT = "def triple(x):\n    return 3 * x\n"
# It passes the shown test alone.
HALF_RIGHT = "def triple(x):\n    return 6\n"
USES_IT = "def nine(x):\n    return triple(triple(x))\n"
HELP = {"hints": [KEY], "explanation": KEY}


def exercise(name, body, **keys):
    tests = [
        {"name": "Two", "setup": "x = 2", "call": f"{name}(x)"},
        {"name": "Any", "setup": "x = rng.integers(3, 99)", "call": f"{name}(x)", "hidden": True},
    ]
    solution = f"def {name}(x):\n    return {body}  # {KEY}\n"
    return {
        "id": name,
        "type": "code",
        "prompt": PAPER,
        "solution": solution,
        "tests": tests,
    } | keys


STEPS = [
    {"text": f"{PAPER} Answer all."},
    {"id": "sum", "type": "blank", "prompt": PAPER, "text": "____ ____", "answers": [4, KEY]}
    | HELP,
    {"id": "grid", "type": "matrix", "prompt": PAPER, "answer": [[1, 2]]},
    {
        "id": "pick",
        "type": "choice",
        "prompt": PAPER,
        "options": [{"text": "Yes", "correct": True}, {"text": "No", "feedback": KEY}],
    },
    exercise("triple", "3 * x", provides=["triple"], **HELP)
    | {"mistakes": [{"id": "added", "replace": ["3 * x", "3 + x"], "say": KEY}]},
    exercise("nine", "triple(triple(x))", uses=["triple"]),
]
LESSON = json.dumps({"format": 1, "id": "midterm", "title": "Midterm", "steps": STEPS})
