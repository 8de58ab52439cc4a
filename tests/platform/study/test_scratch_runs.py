"""Examples and playgrounds, which run in the sandbox and count for nothing."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.study.models import ScratchRun
from kavra_platform.submissions.models import Submission
from tests.grader.questions import question
from tests.platform.conftest import Guest, Person, assign, text_of
from tests.support import decoder

PLAYGROUND = {
    "inputs": {"word": {"label": "Word", "text": "a"}, "n": {"label": "N", "number": 1, "max": 3}},
    "program": "import numpy as np\nprint(f(word), n)\nlabels, maps = [word, 'b'], np.eye(2)[None]",
    "axes": ["Head"],
}
STEPS = [
    {
        "id": "a",
        "type": "code",
        "prompt": "P",
        "provides": ["f"],
        "solution": "def f(x): return x",
        "tests": [{"name": "T", "call": "f(1)"}],
    },
    {
        "id": "b",
        "type": "code",
        "prompt": "P",
        "uses": ["f"],
        "solution": "print(f(1))",
        "playground": PLAYGROUND,
    },
]


def result_of(person, slot):
    slot.work()
    return person.get(f"/runs/{ScratchRun.objects.last().pk}/")


def test_a_visitor_runs_an_example_and_only_the_last_run_is_kept(course, slot):
    guest = Guest()
    assert 'data-example="import numpy as np\nallowed = ' in guest.get(decoder.LESSON).text
    for program in ("print(1)", "print('<b>')\n6 * 7"):
        assert guest.post(f"{decoder.LESSON}example", program=program).status_code == 202
        reply = result_of(guest, slot)
    assert ("&lt;b&gt;" in reply.text, "42" in text_of(reply)) == (True, True)
    assert (ScratchRun.objects.count(), Submission.objects.count()) == (1, 0)


@pytest.mark.parametrize("program", [" ", "#" * 70_000], ids=["empty", "too long"])
def test_an_example_is_held_to_the_limits_of_an_answer(learner, program):
    assert (
        'data-verdict="invalid"' in learner.post(f"{decoder.LESSON}example", program=program).text
    )
    assert not ScratchRun.objects.exists()


def test_no_example_runs_before_its_lesson_opens(klass, learner):
    assign(klass, opens_at=timezone.now() + timedelta(days=1))
    assert learner.post(f"{decoder.LESSON}example", program="1").status_code == 409


def test_a_playground_opens_once_solved_and_runs_the_learners_own_functions(sync, slot):
    sync(one=json.dumps(STEPS)[1:-1])
    learner = Person("learner")

    def play(**typed):
        return learner.answer("b", "playground/", **{f"input:{k}": v for k, v in typed.items()})

    learner.answer("a", program="def f(x): return x if x == 1 else f'mine {x}'")
    slot.work()
    assert play().status_code == 409
    learner.answer("b", program="print(1)")
    slot.work()
    assert "N: give a number from 0 to 3" in text_of(play(n="9"))
    assert "at most 80 characters" in text_of(play(word="a" * 81))
    play(word='"><i>', n="2.5")
    reply = result_of(learner, slot)
    assert 'mine "><i> 2.5' in text_of(reply)
    assert ("<heat-maps" in reply.text, "<i>" in reply.text) == (True, False)


@pytest.mark.parametrize(
    ("program", "words"), [("1 / 0", "ZeroDivisionError"), ("maps = 1", "`maps` must")]
)
def test_check_reports_a_broken_playground(context, program, words):
    asked = question("code", solution="print(1)", playground=PLAYGROUND | {"program": program})
    assert any(words in finding.message for finding in asked.check(context))
