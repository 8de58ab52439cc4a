"""torch is optional, so these tests run only where it is installed: see `kavra add-torch`."""

import pytest

from kavra_grader.check import check_path
from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import load_lesson
from kavra_platform.operations import probe
from kavra_sandbox import Call, Job, Limits, Status
from tests.grader.questions import codes, grade, question
from tests.grader.test_docs import examples, page
from tests.support.services import require

TORCH = ("torch",)


@pytest.fixture
def context(sandbox):
    require("torch" in sandbox.installed_libraries(), "torch", "./run add-torch")
    return GradingContext(sandbox)


def test_the_manuals_training_step(context, tmp_path):
    (step,) = (text for text in examples(page("libraries.md")) if "[torch]" in text)
    (path := tmp_path / "l.yaml").write_text(f"format: 1\nid: l\ntitle: L\nsteps:\n{step}")
    assert list(check_path(path, context)) == []
    (asked,) = load_lesson(path).questions.values()
    edits = {
        ("F.mse_loss(model(x), y)", "(model(x) - y).square().mean()"): "correct",
        ("optimiser.zero_grad()", "pass"): "wrong",
        ("optimiser.step()", "pass"): "wrong",
        ("torch.relu", "torch.tanh"): "wrong",
    }
    for edit, verdict in edits.items():
        assert edit[0] in asked.solution
        result = grade(asked, asked.solution.replace(*edit), context=context)
        assert (result.score == 1) == (verdict == "correct"), edit


def test_every_run_and_call_starts_from_the_same_seed(context):
    source = "import torch\nown = torch.Generator()\nprint(torch.rand(2).tolist())"
    draws = ["torch.rand(2).tolist()"] * 2 + ["torch.rand(2, generator=own).tolist()"] * 2
    calls = tuple(Call(c, capture=True) for c in [*draws, "torch.ones(1).item()", "torch.seed()"])
    job = Job(source, calls=calls, libraries=TORCH)
    outcome = context.sandbox.run(job)
    assert outcome == context.sandbox.run(job)
    first, second, own, own_again, fixed, reseeded = outcome.calls
    assert outcome.stdout.startswith(str(first.value))
    assert (first.value, own.value) == (second.value, own_again.value)
    assert (first.random, fixed.random, reseeded.random) == (True, False, True)


def test_too_large_a_tensor_is_the_memory_limit(context):
    def status(cells):
        job = Job(f"import torch\ntorch.ones({cells})", limits=Limits(5, 64), libraries=TORCH)
        return context.sandbox.run(job).status

    assert (status(10**7), status(10**8)) == (Status.OK, Status.MEMORY)


def test_forbid_sees_an_inherited_method(context):
    asked = question("code", solution="print(1)", libraries=TORCH, forbid=["torch.Tensor.softmax"])
    result = grade(asked, "import torch\ntorch.ones(2).softmax(0)\nprint(1)", context=context)
    assert "forbidden" in codes(result)


def test_the_doctors_program(context):
    assert probe._verdict_with("torch", context) == "correct"
