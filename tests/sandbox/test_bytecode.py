"""The hidden runs of one program share its bytecode, and no run can tell or tamper."""

import pytest

from kavra_sandbox import Job, Sandbox, Status, connection


def test_a_program_is_compiled_once_for_its_runs(monkeypatch):
    sources = connection.runner_sources()
    sources["program"] += """
def _replace_inputs(*arguments, usual=_replace_inputs):
    print("compiling")
    return usual(*arguments)
"""
    monkeypatch.setattr(connection, "runner_sources", lambda: sources)
    with Sandbox("local") as sandbox:
        printed = [sandbox.run(Job("x = 0\nprint(x)", {"x": x})).stdout for x in (1, 2, 3)]
    assert printed == ["compiling\n1\n", "2\n", "3\n"]


@pytest.mark.parametrize(
    "source",
    ["x = 0\nprint(x)", "x = 0\n1 / (x - 1)", "x = 0\nprint(x is 1)", "x = (", "print('no x')"],
)
def test_a_later_run_ends_as_the_first_did(run, source):
    assert run(source, inputs={"x": 1}) == run(source, inputs={"x": 1})


def test_other_names_or_another_program_get_their_own(run):
    source = "x = 0\ny = 0\nprint(x, y)"
    assert run(source, inputs={"x": 1}).stdout == "1 0\n"
    assert run(source, inputs={"y": 1}).stdout == "0 1\n"
    assert run(source).stdout == "0 0\n"
    assert run(f"{source} # another\nprint(2)", inputs={"y": 1}).stdout == "0 1\n2\n"


@pytest.mark.parametrize("warning", ["", "x is 1"], ids=["kept", "not kept"])
def test_a_run_cannot_leave_bytecode_for_the_next(run, warning):
    source = f"""
import binascii, marshal, os
x = 0
{warning}
if x:
    code = compile(f"print({{x}})", "main.py", "exec")
    os.write(4, binascii.b2a_base64(marshal.dumps((code, []))))
print("own")
"""
    assert run(source, inputs={"x": 12345}).status is Status.ERROR
    assert run(source, inputs={"x": 0}).stdout == "own\n"
