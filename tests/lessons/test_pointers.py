"""The search on wrong answers that it was not tuned on. `./run benchmark pointers` times it."""

import pytest

from benchmarks.pointers import search_all, shares


@pytest.mark.lengthy
def test_most_wrong_answers_get_the_right_line_and_few_a_wrong_one(context):
    right, wrong, helped = shares(search_all(context, seconds=2))
    assert (right >= 0.7, wrong <= 0.05, helped >= 0.85) == (True,) * 3, (right, wrong, helped)
