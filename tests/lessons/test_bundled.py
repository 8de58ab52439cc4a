"""What holds for every lesson that ships with Kavra."""

import ast
import doctest
import re

import numpy as np
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pydantic import BaseModel

from kavra_grader.check import check_path
from kavra_grader.figures import figure_types
from kavra_grader.files.lesson import FigureStep, TextStep
from kavra_grader.grading import grade_answer
from kavra_grader.markup import to_html
from kavra_grader.question_types.code.diagnosis import diagnose
from kavra_grader.question_types.code.reference_cache import reference_for
from kavra_grader.text import Text

from .bundled import (
    COURSE,
    EXERCISES,
    FOLDER,
    LANGUAGES,
    LESSONS,
    QUESTIONS,
    VARIANTS,
    each,
    of_type,
)

WRITTEN = {
    "course": COURSE.outline,
    **{
        f"lesson-{lesson.id}": (
            lesson.title,
            [step for step in lesson.steps if isinstance(step, TextStep | FigureStep)],
            [VARIANTS[name] for name in lesson.questions],
        )
        for lesson in LESSONS
    },
}
FIGURES = {
    "tokens": ["tokenizer"],
    "embeddings": ["similarity"],
    "softmax": ["next-token"],
    "attention": ["attention"],
    "masking": ["attention"],
    "block": ["block"],
    "cross-attention": ["attention"],
    "decoder": ["block"],
    "generation": ["next-token"],
}
# The well-known ways to get a transformer wrong, each with an exercise that must name it.
CLASSIC_MISTAKES = {
    "stable-softmax": {"wrong-axis", "missing-keepdims", "missing-max-subtraction"},
    "softmax-with-temperature": {"temperature-after-softmax"},
    "attention-function": {"missing-scale", "missing-sqrt", "scale-by-length", "batch-transpose"},
    "causal-mask": {"mask-flipped", "mask-hides-diagonal"},
    "masked-attention": {"mask-with-zero", "mask-after-softmax", "fully-masked-row"},
    "split-and-merge": {"heads-not-transposed"},
    "multi-head-attention": {"scale-by-model-width"},
    "layer-norm": {"unbiased-variance", "epsilon-outside-root"},
    "pre-norm-block": {"missing-residual"},
    "cross-attention-heads": {"swapped-sources", "needless-mask"},
    "loss-of-a-text": {"targets-not-shifted"},
    "cached-attention": {"mask-offset"},
}
# Listed mistakes that say more than the derived one that they are a case of.
NARROWER = {
    "axis-one": "wrong-axis",
    "exponent-halved": "doubled-exponent",
    "one-length": "wrong-axis",
    "one-total": "wrong-axis",
    "top-k-not-rescaled": "mask-after-softmax",
}


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, BaseModel):
        yield from texts_in([field for _, field in value])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def formulas_in(markdown):
    tokens = MarkdownIt().use(dollarmath_plugin, allow_space=False).parse(markdown)
    tokens += [child for token in tokens for child in token.children or ()]
    return [token.content for token in tokens if token.type.startswith("math")]


def maths_converts(markdown):
    """Bad LaTeX falls back to code, and a badly delimited formula keeps its dollar signs."""
    html = to_html(markdown)
    prose = re.sub(r"<code.*?</code>", "", html, flags=re.DOTALL)
    return html.count("<math") == len(formulas_in(markdown)) and "$" not in prose


def test_no_other_course_ships_untested():
    courses = {path.parent.name for path in FOLDER.parent.glob("*/course.yaml")}
    assert courses == {"transformers", "cookbook"}


def test_the_course_is_whole():
    assert len(LESSONS) == 15
    assert len(QUESTIONS) >= 120
    assert len(EXERCISES) >= 40
    types = {question.type for question in QUESTIONS}
    assert types == {"blank", "choice", "code", "match", "matrix", "order"}


def test_every_figure_is_in_its_lessons():
    shown = {
        lesson.id: figures
        for lesson in LESSONS
        if (figures := [step.figure for step in lesson.steps if isinstance(step, FigureStep)])
    }
    assert shown == FIGURES
    assert {figure for figures in shown.values() for figure in figures} == set(figure_types())


def test_the_strict_check_finds_nothing(context):
    """It also grades every solution. The references that it works out stay in the context."""
    assert list(check_path(FOLDER, context)) == []


@pytest.mark.parametrize("language", LANGUAGES)
@each("lesson", LESSONS)
def test_the_examples_print_what_the_prose_shows(lesson, language):
    steps = [step.text.get(language) for step in lesson.steps if isinstance(step, TextStep)]
    blocks = re.findall(r"```python\n(>>> .*?)```", "\n".join(steps), flags=re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {"np": np}, lesson.id, "", 0)
    # The lesson on the softmax overflows on purpose.
    with np.errstate(all="ignore"):
        assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


@pytest.mark.parametrize("name", WRITTEN)
def test_every_text_has_both_languages(name):
    texts = list(texts_in(WRITTEN[name]))
    assert texts
    prose = [t for t in texts if len(t.root) > 1 or len(re.findall(r"\b[a-z]+ [a-z]+ ", t.own)) > 1]
    assert [t.own for t in prose if not all(t.root.get(code) for code in LANGUAGES)] == []


@pytest.mark.parametrize("name", WRITTEN)
def test_all_maths_converts(name):
    strings = [string for text in texts_in(WRITTEN[name]) for string in text.root.values()]
    assert [string for string in strings if not maths_converts(string)] == []


@pytest.mark.parametrize("markdown", [r"$\nosuchcommand$", "$x $", "$$\n\\frac{1\n$$"])
def test_broken_maths_would_be_noticed(markdown):
    assert not maths_converts(markdown)


@each("question", of_type("choice"))
def test_every_wrong_option_has_feedback(question):
    assert [o.key for o in question.options if not o.correct and not o.feedback] == []


@each("question", of_type("match"))
def test_a_list_box_holds_no_maths(question):
    texts = texts_in([[right for _, right in question.pairs], question.distractors])
    assert [found for t in texts for s in t.root.values() for found in formulas_in(s)] == []


@each("exercise", EXERCISES.values())
def test_an_exercise_has_hidden_inputs_and_help(exercise):
    assert exercise.vary or any(test.hidden for test in exercise.tests)
    assert len(exercise.hints) >= 2
    assert exercise.explanation
    assert exercise.mistakes


@each("exercise", EXERCISES.values())
def test_the_starter_runs_and_earns_nothing(exercise, context):
    result = grade_answer(exercise, exercise.starter.get("en"), "en", context)
    assert (result.verdict, result.mistake) == ("wrong", None)


@each("exercise", EXERCISES.values())
def test_the_starters_differ_only_in_their_comments(exercise):
    assert len({ast.dump(ast.parse(exercise.starter.get(code))) for code in LANGUAGES}) == 1


@pytest.mark.parametrize(
    ("exercise", "mistake"),
    [(exercise, mistake) for exercise in EXERCISES.values() for mistake in exercise.mistakes],
    ids=lambda value: value.id,
)
def test_each_mistake_is_named(exercise, mistake, context):
    result = grade_answer(exercise, exercise.solution.replace(*mistake.replace), "en", context)
    assert result.verdict != "correct"
    assert result.mistake == mistake.id
    assert mistake.say in [item.message for item in result.feedback]


@pytest.mark.parametrize("name", CLASSIC_MISTAKES)
def test_the_classic_mistakes_are_named(name, context):
    exercise = EXERCISES[name]
    observed_mistakes = reference_for(exercise, context).observed_mistakes
    named = [diagnose(observed_mistakes, observed.behaviour) for observed in observed_mistakes]
    assert CLASSIC_MISTAKES[name] <= {mistake.id for mistake in named if mistake}


@each("exercise", EXERCISES.values())
def test_a_mistake_that_is_also_derived_has_the_derived_id(exercise, context):
    observed_mistakes = reference_for(exercise, context).observed_mistakes
    derived = [observed for observed in observed_mistakes if not observed.by_author]
    for listed in (observed for observed in observed_mistakes if observed.by_author):
        if twin := diagnose(derived, listed.behaviour):
            assert NARROWER.get(listed.mistake.id, listed.mistake.id) == twin.id
