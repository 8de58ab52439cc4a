"""Choice, match and order: the types whose answers name items."""

from itertools import permutations

import pytest

from kavra_grader.grading import parse_answer
from kavra_grader.question import InvalidAnswer
from kavra_grader.question_types import load_question
from tests.grader.questions import codes, grade, question, said

SEEDS = [f"learner {number}" for number in range(60)]
OPTIONS = [
    {"id": "right-1", "text": {"en": "rows", "tr": "satırlar"}, "correct": "true"},
    {"text": {"en": "keys", "tr": "anahtarlar"}, "correct": "true", "feedback": "Just so."},
    {"text": "values", "correct": "true"},
    {"id": "wrong-1", "text": "heads", "feedback": {"en": "Not heads.", "tr": "Başlar değil."}},
]
PAIRS = [
    [{"en": "one", "tr": "bir"}, {"id": "odd-1", "text": {"en": "odd", "tr": "tek"}}],
    ["three", {"id": "odd-2", "text": {"en": "odd", "tr": "tek"}}],
    [{"id": "left-2", "text": "two"}, {"en": "even", "tr": "çift"}],
    ["pi", "irrational"],
]
LINES = [
    "for x in y:",
    {"id": "line-2", "text": "    x += 1"},
    "x += 1",
    {"en": "end", "tr": "son"},
]
CHOICE = question("choice", options=OPTIONS)
MATCH = question("match", pairs=PAIRS, distractors=["negative"])
ORDER = question("order", lines=LINES, distractors=["x -= 1"])
IN_ORDER = ["for x in y:", "    x += 1", "x += 1", "son"]
MATCHED = {"bir": "tek", "three": "tek", "two": "çift", "pi": "irrational"}


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (["rows", "keys", "values"], 1),
        (["right-1", "anahtarlar", " values\u200b"], 1),
        (["rows", "satırlar", "right-1"], 1 / 3),
        (["rows", "keys", "values", "heads"], 2 / 3),
        (["rows", "heads"], 0),
        (["heads"], 0),
    ],
)
def test_choice_scores(answer, score):
    assert grade(CHOICE, answer).score == score


def test_ticking_more_than_the_one_right_option_earns_nothing():
    asked = question("choice", options=[{"text": "a", "correct": "true"}, "b", "c"])
    assert grade(asked, ["a", "b"]).verdict == "wrong"


def test_feedback_is_for_the_chosen_options_only():
    assert said(grade(CHOICE, ["heads", "rows"]), "tr") == "Başlar değil."
    assert codes(grade(CHOICE, ["keys"])) == ["option", "incomplete"]


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (MATCHED, 1),
        ({"one": "odd-2", "three": "odd-1", "left-2": "even", "pi": "irrational"}, 1),
        (MATCHED | {"pi": "negative"}, 0.75),
        (MATCHED | {"pi": ""}, 0.75),
        (dict.fromkeys(MATCHED, "odd"), 0.5),
        ({"two": "odd"}, 0),
    ],
)
def test_match_scores(answer, score):
    assert grade(MATCH, answer).score == score


def test_rights_that_differ_only_in_translation_are_told_apart_there():
    rights = [{"id": tr, "text": {"en": "kernel", "tr": tr}} for tr in ("filtre", "uzay")]
    asked = question("match", pairs=[["cnn", rights[0]], ["algebra", rights[1]]])
    swapped = {"cnn": "uzay", "algebra": "filtre"}
    assert (grade(asked, swapped, "en").score, grade(asked, swapped, "tr").score) == (1, 0)
    assert len({right.token for right in asked.present("tr", "seed").rights}) == 2


@pytest.mark.parametrize(
    ("answer", "feedback"),
    [
        (IN_ORDER, []),
        (["for x in y:", "line-2", "x += 1", "end"], []),
        (["for x in y:", "x += 1", "    x += 1", "end"], ["order"]),
        (IN_ORDER[:3], ["missing-line"]),
        ([*IN_ORDER, "x -= 1"], ["extra-line"]),
        ([*IN_ORDER, "end"], ["extra-line"]),
    ],
)
def test_order_is_all_or_nothing(answer, feedback):
    result = grade(ORDER, answer)
    assert (result.score, codes(result)) == (int(not feedback), feedback)


def test_equal_lines_are_interchangeable():
    asked = question(
        "order", lines=[{"id": "a", "text": "norm"}, "mix", {"id": "b", "text": "norm"}]
    )
    assert grade(asked, ["norm", "mix", "norm"]).score == grade(asked, ["b", "mix", "a"]).score == 1


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        *[(CHOICE, answer) for answer in ([], ["columns"], ["0"], [0], "rows", {"rows": True})],
        *[(MATCH, answer) for answer in ({}, {"one": ""}, {"ten": "odd"}, {"one": "x"}, [])],
        (MATCH, {"one": "odd", "bir": "even"}),
        *[(ORDER, answer) for answer in ([], ["nothing"], [0, 1], "end")],
    ],
)
def test_no_usable_answer(asked, answer):
    assert grade(asked, answer).verdict == "invalid"


def test_what_is_stored_is_the_id_or_else_the_lessons_own_text():
    assert parse_answer(CHOICE, ["satırlar", "anahtarlar"], "tr") == ["keys", "right-1"]
    assert parse_answer(MATCH, {"two": "çift"}, "tr") == {"left-2": "even"}
    turkish = question("choice", "tr", options=OPTIONS)
    assert parse_answer(turkish, ["keys"], "en") == ["anahtarlar"]


def test_a_text_shared_by_two_languages_is_read_in_the_answers_language():
    options = [{"text": {"en": "on", "tr": "açık"}, "correct": "true"}, {"en": "ten", "tr": "on"}]
    asked = question("choice", options=options)
    assert (grade(asked, ["on"], "en").score, grade(asked, ["on"], "tr").score) == (1, 0)
    assert (
        asked.grade(asked.parse_stored(parse_answer(asked, ["açık"], "tr"), "tr"), "tr", None).score
        == 1
    )


@pytest.mark.parametrize(
    ("asked", "stored"), [(CHOICE, ["gone"]), (MATCH, {"one": "gone"}), (ORDER, ["end", "gone"])]
)
def test_a_stored_answer_that_names_a_removed_item_gets_no_score(asked, stored):
    with pytest.raises(InvalidAnswer, match="not among"):
        asked.parse_stored(stored, "en")


def submitted(asked, form):
    answer = parse_answer(asked, asked.read_form(form, "tr"), "tr")
    assert asked.grade(answer, "tr", None).verdict == "correct"
    return asked.present("tr", "seed", answer)


def tokens(items):
    return {item.text: item.token for item in items}


def test_the_choice_form_round_trip():
    offered = tokens(CHOICE.present("tr", "seed").options)
    ticked = [offered[text] for text in ("satırlar", "anahtarlar", "values")]
    assert sorted(submitted(CHOICE, {"option": ticked}).chosen) == sorted(ticked)


def test_the_match_form_round_trip():
    shown = MATCH.present("tr", "seed")
    form = {row.left.token: [tokens(shown.rights)[MATCHED[row.left.text]]] for row in shown.rows}
    assert {row.left.token: [row.chosen] for row in submitted(MATCH, form).rows} == form
    assert len(shown.rights) == 4


def test_the_order_form_round_trip():
    offered = tokens(ORDER.present("tr", "seed").lines)
    places = [*(offered[line] for line in IN_ORDER), ""]
    assert submitted(ORDER, {"line": places}).places == places


@pytest.mark.parametrize("asked", [CHOICE, MATCH, ORDER], ids=lambda asked: asked.type)
def test_the_seed_fixes_the_shuffle_and_no_id_is_shown(asked):
    shown = [repr(asked.present("en", seed)) for seed in SEEDS]
    assert shown == [repr(asked.present("en", seed)) for seed in SEEDS]
    assert len(set(shown)) > 15
    for secret in ("right-1", "wrong-1", "odd-1", "left-2", "line-2", "Just so", "correct"):
        assert secret not in shown[0]


def test_choices_look_the_same_whichever_is_right_and_however_they_were_written():
    shown = {
        repr(question("choice", options=[{"text": a, "correct": "true"}, b, c]).present("en", "s"))
        for a, b, c in permutations("abc")
    }
    assert len(shown) == 1


def test_lines_and_pairs_never_come_already_solved():
    order = question("order", lines=list("abc"), distractors=["z"])
    match = question("match", pairs=[[letter, letter.upper()] for letter in "abc"])
    for seed in SEEDS:
        lines = [line.text for line in order.present("en", seed).lines if line.text != "z"]
        assert lines != list("abc")
        shown = match.present("en", seed)
        assert [row.left.text.upper() for row in shown.rows] != [r.text for r in shown.rights]


def test_two_lines_come_in_either_order_since_a_rule_would_tell_the_key():
    asked = question("order", lines=["a", "b"])
    assert {asked.present("en", seed).lines[0].text for seed in SEEDS} == {"a", "b"}


@pytest.mark.parametrize(
    ("line", "described"),
    [
        ("a * b * c", "```\na * b * c\nd\n```"),
        ("`a`", "1. `a`\n1. d"),
        ({"en": "Add", "tr": "Topla"}, "1. Add\n1. d"),
    ],
)
def test_lines_are_code_unless_translated_or_marked_up(line, described):
    source = {"id": "q", "type": "order", "prompt": "P", "lines": [line, "d"]}
    question = load_question(source, "en")
    assert question.describe(question.right_answer(), "en") == described
    assert question.present("en", "seed").in_code == described.startswith("```")
