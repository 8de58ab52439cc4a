"""torch's tensors, as values and as inputs."""

import pytest

from tests.grader.questions import grade, question, said
from tests.support.services import require

SETUP = "import torch\nx = torch.tensor(rng.normal(size=(3, 4))).float().requires_grad_()"


def program(expression):
    return f"import torch\ndef f(x):\n    return {expression}"


@pytest.mark.parametrize(
    ("solution", "answer", "verdict"),
    [
        ("x.softmax(1)", "(x.exp() / x.exp().sum(1, True)).detach().numpy()", "correct"),
        ("x.softmax(1)", "x.softmax(0)", "wrong"),
        ("x.sum()", "x.double().sum().item()", "correct"),
        ("torch.autograd.grad((x * x).sum(), x)[0]", "2 * x", "correct"),
        ("x.bfloat16().exp()", "x.exp()", "correct"),
        ("x.bfloat16().exp()", "x.exp() * 1.2", "wrong"),
        ("x.detach().to_sparse()", "torch.nn.Parameter(x)", "correct"),
        ("(x.shape, x.max(1))", "((3, 4), (x.amax(1), x.argmax(1)))", "correct"),
        ("print(x.exp())", "print(x.exp().detach().numpy())", "correct"),
        ("print(x.sum(), x.shape)", "print(x.sum().item(), (3, 4))", "correct"),
    ],
)
def test_a_torch_tensor_is_an_array(solution, answer, verdict, context):
    require("torch" in context.sandbox.installed_libraries(), "torch", "./run add-torch")
    tests = [{"name": "T", "setup": SETUP, "call": "f(x)", "unchanged": ["x"]}]
    asked = question("code", libraries=["torch"], solution=program(solution), tests=tests)
    result = grade(asked, program(answer), context=context)
    assert result.verdict == verdict, said(result)
