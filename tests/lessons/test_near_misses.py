"""Answers that are right for most inputs, and wrong for some that the prompt allows."""

import pytest

from kavra_grader.grading import grade_answer

from .bundled import EXERCISES

# An exercise, and an edit of its solution.
NEAR_MISSES = [
    ("row-shares", "return x / totals", "y = np.zeros_like(x); y[:] = x / totals; return y"),
    ("row-shares", "x.sum(", "np.abs(x).sum("),
    ("row-shares", "return x / totals", "return np.squeeze(x / totals)"),
    ("bpe-best-pair", "max(counts,", "max(sorted(counts),"),
    ("bpe-encode", "in merges:", "in merges * 2:"),
    (
        "stable-softmax",
        "return e / e.sum(axis=-1, keepdims=True)",
        "return list(e / e.sum(-1)[..., None])",
    ),
    (
        "softmax-with-temperature",
        "logits / temperature",
        "(logits / temperature).astype(logits.dtype)",
    ),
    ("layer-norm", "(x - mean)", "(x - mean).astype(x.dtype)"),
    ("loss-gradient", "softmax(logits)", "softmax(logits).astype(logits.dtype)"),
    ("descend-on-projection", "range(steps)", "range(max(steps, 1))"),
    ("pick-token", "totals > u", "(totals >= u) & (probs > 0)"),
    ("top-p-sampling", "totals >= p", "totals > p"),
    ("generate-ids", "break", "continue"),
]


@pytest.mark.parametrize(("name", "old", "new"), NEAR_MISSES)
def test_a_near_miss_earns_only_part_of_the_points(name, old, new, context):
    exercise = EXERCISES[name]
    assert old in exercise.solution
    answer = exercise.solution.replace(old, new)
    assert grade_answer(exercise, answer, "en", context).verdict == "partial"
