"""Drawing and proving variants, in the real sandbox."""

import json

import pytest
from click.testing import CliRunner

from kavra_grader.check import check_path
from kavra_grader.commands.grading import grade
from kavra_grader.commands.variants import variants
from kavra_grader.files.lesson import load_lesson
from kavra_grader.lesson_variants import pool_of, variant_of, with_pools
from kavra_grader.question_types import template_of
from kavra_grader.variants.pool import Earlier
from tests.grader.questions import grade as graded

N = {"n": "rng.integers(2, 99)", "twice": "2 * n"}
BLANK = {"type": "blank", "text": "____", "answers": ["{{twice}}"]}
POWER = {
    "type": "code",
    "params": {"p": "rng.integers(1, 7)"},
    "variants": 5,
    "solution": "def f(x):\n    return x ** {{p}}",
    "tests": [{"name": "T", "hidden": True, "setup": "x = rng.uniform(1, 2, 5)", "call": "f(x)"}],
    "mistakes": [{"id": "multiplied", "replace": ["**", "*"], "say": "Two stars."}],
}
EVERY_TYPE = [
    BLANK,
    {"type": "matrix", "answer": [["{{n}}", "{{twice}}"]]},
    {"type": "choice", "options": [{"text": "{{twice}}", "correct": True}, {"text": "{{n}}"}]},
    {"type": "match", "pairs": [["once", "{{n}}"], ["twice", "{{twice}}"]]},
    {"type": "order", "lines": ["a = {{n}}", "b = {{twice}}"]},
    {"type": "code", "solution": "print({{twice}})"},
]


@pytest.fixture
def write(tmp_path):
    def write(**keys):
        question = {"id": "q", "prompt": "Twice {{n}}?", "params": N, "variants": 8} | keys
        question = {key: value for key, value in question.items() if value is not None}
        lesson = {"format": 1, "id": "a", "title": "A", "steps": [question]}
        (path := tmp_path / "a.yaml").write_text(json.dumps(lesson))
        return path

    return write


def problems(path, context):
    return [(found.level, found.message) for found in check_path(path, context)]


@pytest.mark.parametrize("keys", EVERY_TYPE, ids=lambda keys: keys["type"])
def test_each_variant_takes_its_own_key_and_not_its_neighbours(write, context, keys):
    lesson = load_lesson(write(**keys))
    one, other = (variant_of(lesson, "q", number, context) for number in (3, 4))
    assert len({each.values["n"] for each in pool_of(lesson, "q", context).variants}) == 8
    key = one.parse_stored(one.right_answer(), "en")
    assert one.grade(key, "en", context).score == 1
    assert graded(other, one.right_answer(), context=context).score != 1


def test_a_variant_on_which_a_mistake_passes_is_dropped_with_the_reason(write, context):
    path = write(**POWER)
    drawn = pool_of(load_lesson(path), "q", context).variants
    assert sorted(each.values["p"] for each in drawn) == [2, 3, 4, 5, 6]
    ((level, message),) = problems(write(**POWER | {"variants": 6}), context)[:1]
    assert level == "error"
    assert "only 5 of 6" in message
    said = " ".join(message for _, message in problems(path, context))
    assert "1 variant(s) dropped, such as `p = 1`: the mistake `multiplied` earns full" in said


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"params": N | {"twice": "1 // 0"}}, "ZeroDivisionError"),
        ({"params": N | {"twice": "object()"}}, "a value must be"),
        ({"params": N | {"twice": "open('/etc/passwd').read()[:9]"}}, "Error"),
        ({"require": ["n > 100"]}, "only 0 of 8"),
        ({"params": {"n": "rng.integers(2, 4)", "twice": "2 * n"}}, "only 2 of 8"),
        ({"params": None}, "goes with `params`"),
        ({"example": {"n": "5"}, "require": ["n > 5"]}, "fails `require`"),
    ],
)
def test_a_pool_that_cannot_be_drawn_is_an_error(write, context, keys, words):
    found = problems(write(**BLANK | keys), context)
    assert "error" in dict(found)
    assert words in " ".join(message for _, message in found)


def test_options_that_come_out_alike_are_dropped(write, context):
    options = [{"text": "{{twice}}", "correct": True}, {"text": "{{square}}"}]
    params = {"n": "rng.integers(1, 6)", "twice": "2 * n", "square": "n * n"}
    lesson = load_lesson(write(type="choice", options=options, params=params, variants=4))
    assert {v.values["n"] for v in pool_of(lesson, "q", context).variants} == {1, 3, 4, 5}


def test_an_edit_keeps_the_drawn_values_and_works_the_others_out_again(write, context):
    old = load_lesson(write(**BLANK))
    pool = pool_of(old, "q", context)
    source = with_pools(old, {"q": pool}).source_of("q")
    # As if another numpy had drawn it.
    source["_pool"][0]["values"]["n"] = 1000
    template = template_of(source, "en")
    source["_pool"][0]["key"] = key = template.key_of(source["_pool"][0]["values"])
    earlier = Earlier(template_of(source, "en"), frozenset([key]))

    def edited(**keys):
        return pool_of(load_lesson(write(**BLANK | keys)), "q", context, earlier).variants

    corrected = edited(params=N | {"twice": "3 * n"})
    assert [each.key for each in corrected] == [each.key for each in earlier.template.pool]
    assert corrected[0].values == {"n": 1000, "twice": 3000}
    narrowed = edited(require=["n < 100"])
    assert [(each.key, each.retired) for each in narrowed if each.values["n"] == 1000] == [
        (key, True)
    ]


def test_the_commands_list_the_pool_and_grade_a_variant(write):
    path, run = str(write(**BLANK)), CliRunner().invoke
    pool = json.loads(run(variants, [path, "--question", "q", "--json"]).stdout)
    assert [each["variant"] for each in pool] == list(range(8))
    line = {"question": "q", "answer": [str(pool[2]["params"]["twice"])]}
    lines = "\n".join(json.dumps(line | more) for more in ({"variant": 2}, {}, {"variant": 8}))
    results = run(grade, [path, "--batch", "-"], input=lines).stdout.splitlines()
    assert [json.loads(each)["verdict"] for each in results] == ["correct", "wrong", "invalid"]
