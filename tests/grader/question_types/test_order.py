"""Which lines of an order question may change places."""

from itertools import permutations

import pytest

from tests.grader.questions import grade, question, said


def right_orders(lines):
    asked = question("order", lines=lines)
    keys = asked.right_answer()
    return {
        "".join(map(str, order))
        for order in permutations(range(len(keys)))
        if grade(asked, [keys[at] for at in order]).verdict == "correct"
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["q = x @ wq", "k = x @ wk"],
        ["a = np.exp(x)", "b = np.linalg.norm(x)"],
        ["m = x.mean()", "s = x.std()"],
        ["n, d = x.shape", "y: float = f(x)"],
        ["    self.w = w", "    self.b = b"],
        ["`a = 1`", "`b = 2`"],
    ],
)
def test_independent_assignments_may_swap(lines):
    assert right_orders(lines) == {"01", "10"}


@pytest.mark.parametrize(
    "lines",
    [
        ["a = 1", "b = a"],
        ["b = a", "a = 1"],
        ["a = 1", "a = 2"],
        ["x = f()", "n = x.shape[0]"],
        ["a = xs.pop()", "b = len(xs)"],
        ["a = rows[0].pop()", "b = f(rows)"],
        ["a = rng.normal()", "b = rng.normal()"],
        ["a = np.random.rand()", "b = np.random.rand()"],
        ["a = next(it)", "b = next(it)"],
        ["a = np.exp(x, out=x)", "b = x + 1"],
        ["a = (c := 1)", "b = c"],
        ["start = time.time()", "y = f(x)"],
        ["a[0] = 1", "c = b + 1"],
        ["a += 1", "c = b + 1"],
        ["self.w = w", "y = self.forward(x)"],
        ["    a = 1", "b = 2"],
        ["print(a)", "b = 2"],
        ["Boil the water", "Grind the coffee"],
    ],
)
def test_other_lines_keep_their_order(lines):
    assert right_orders(lines) == {"01"}


def test_a_line_moves_past_any_number_of_independent_ones():
    lines = ["q = x @ wq", "k = x @ wk", "s = q @ k.T", "v = x @ wv"]
    orders = {"".join(order) for order in permutations("0123")}
    assert right_orders(lines) == {o for o in orders if o.index("2") > max(map(o.index, "01"))}


def test_no_line_moves_into_another_block():
    assert right_orders(["if c:", "    a = 1", "else:", "    b = 2"]) == {"0123"}


def line(name, text, *after):
    return {"id": name, "text": text} | ({"after": after} if after else {})


def test_after_adds_an_order_that_the_names_do_not_show():
    assert right_orders([line("a", "a = load()"), line("b", "b = load()", "a")]) == {"01"}


def test_after_frees_a_line_from_those_that_it_does_not_name():
    lines = [
        line("a", "Embed the ids"),
        line("q", "Make queries", "a"),
        line("k", "Make keys", "a"),
    ]
    assert right_orders([*lines, "Score them"]) == {"0123", "0213"}
    lines = [line("a", "Boil water"), line("b", "Grind coffee"), line("c", "Pour it", "a", "b")]
    assert right_orders(lines) == {"012", "102"}


def test_after_does_not_free_a_line_from_the_names_that_it_reads():
    lines = [line("a", "import numpy as np"), "x = np.ones(2)", line("c", "print(x)", "a")]
    assert right_orders(lines) == {"012"}


@pytest.mark.parametrize("name", ["nothing", "a", "b"])
def test_after_must_name_an_earlier_line(name):
    with pytest.raises(ValueError, match=f"no line above this one has the id `{name}`"):
        question("order", lines=[line("a", "x", name), line("b", "y")])


def test_the_shuffle_shows_none_of_the_right_orders():
    asked = question("order", lines=["q = x @ wq", "k = x @ wk", "s = q @ k.T"])
    for seed in range(30):
        shown = [each.text for each in asked.present("en", str(seed)).lines]
        assert grade(asked, shown).verdict == "wrong"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("ACB", "Your line 2 is the first that comes too early"),
        ("AXBC", "Your line 2 does not belong"),
        ("AC", "before your line 2"),
        ("AB", "right so far"),
    ],
)
def test_feedback_names_the_first_line_that_cannot_stand(answer, words):
    asked = question("order", lines=[*"ABC"], distractors=["X"])
    assert words in said(grade(asked, list(answer)))
