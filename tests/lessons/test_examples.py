"""Every console session in the bundled course can be run, and prints what the text shows."""

import doctest

import pytest

from kavra_grader.examples import Examples
from kavra_grader.markup import tokens_in
from kavra_sandbox import Job
from tests.lessons.bundled import LANGUAGES, LESSONS, each


@pytest.mark.parametrize("language", LANGUAGES)
@each("lesson", LESSONS)
def test_examples_run(lesson, language, local_sandbox):
    examples = Examples()
    texts = (
        step.text.get(language)
        for step in lesson.steps
        if not hasattr(step, "id") and hasattr(step, "text")
    )
    for block in (t.content for text in texts for t, _ in tokens_in(text) if t.type == "fence"):
        program = examples.program(block)
        if block.startswith(">>>"):
            session = doctest.DocTestParser().get_examples(block)
            printed = "".join(part.want for part in session if part.source.startswith("print"))
            outcome = local_sandbox.run(Job(program))
            assert (outcome.error, outcome.stdout) == (None, printed)
