"""Many programs in one child, and the values that a program's lines make."""

import numpy as np

from kavra_sandbox import TRIAL_TIMEOUT, Call, Job, Module

LIMITS = {"each": 0.2, "total": 20}
DOUBLE = Module("m", "def double(x): return 2 * x", ("double",))


def test_each_program_runs_on_each_job_and_equal_outcomes_are_one(sandbox):
    calls = [Call("f(x)", {"x": np.array([n])}) for n in (1, 2)]
    jobs = [Job("", calls=(call,), modules=(DOUBLE,), imports=("double",)) for call in calls]
    bodies = ["x += 1; return x", "return double(x)", "return x + 1"]
    rows = sandbox.run_trials([f"def f(x): {body}" for body in bodies], jobs, **LIMITS)
    assert [[each.calls[0].value[0] for each in row] for row in rows] == [[2, 3], [2, 4], [2, 3]]
    assert rows[0][0] is rows[1][0] is rows[2][0]


def test_a_bad_program_costs_only_its_own_trial(sandbox):
    endless = "while True:\n    try:\n        sum(range(99))\n    except Exception:\n        pass"
    programs = [endless, "x = [0] * 10**10", "(", "print('a' * 10**5)", "exit(3)", "print(1)"]
    *bad, (good,) = sandbox.run_trials(programs, [Job("")], **LIMITS)
    kinds = [TRIAL_TIMEOUT, "MemoryError", "SyntaxError", "Exit", "SystemExit"]
    assert ([row[0].error.type for row in bad], good.stdout) == (kinds, "1\n")


def test_trials_stop_when_their_time_is_used(sandbox):
    rows = sandbox.run_trials(["while True: pass"] * 50, [Job("")], each=0.02, total=0.03)
    assert len(rows) < 5


def test_a_program_that_breaks_the_child_gives_no_outcomes(sandbox):
    deaf = "import signal\nsignal.setitimer(signal.ITIMER_REAL, 0)\nwhile True: pass"
    assert sandbox.run_trials([deaf], [Job("")], each=0.01, total=0.01) == []


PROGRAM = '''import numpy as np
a, b = np.arange(600.0).reshape(20, 30), "x  y"
def f(n):
    """Doc."""
    rows = []
    for i in range(n):
        rows.append(i)
    return rows
print(f.__doc__)
a[0] > 1
'''


def test_variables_are_noted_by_line_at_top_level_and_in_each_call(sandbox):
    outcome = sandbox.run(Job(PROGRAM, calls=(Call("f(3)"), Call("f(500)")), variables=True))
    assert outcome.stdout == "Doc.\n"
    assert [(v.line, v.name, v.size, v.dtype) for v in outcome.variables] == [
        (2, "a", "(20, 30)", "float64"),
        (2, "b", "4", ""),
        (10, "", "(30,)", "bool"),
    ]
    assert outcome.variables[1].glimpse == "'x  y'"
    assert len(outcome.variables[0].glimpse) <= 121
    short, long = (call.variables for call in outcome.calls)
    assert [(v.line, v.name, v.glimpse, v.rounds) for v in short] == [
        (3, "n", "3", 1),
        (5, "rows", "[]", 1),
        (6, "i", "2", 3),
        (7, "rows", "[0, 1, 2]", 3),
        (8, "return", "[0, 1, 2]", 1),
    ]
    assert (int(long[2].glimpse) + 1, long[2].rounds) == (long[2].round, 500)


def test_a_dictionary_is_shown_in_its_own_order(sandbox):
    (noted,) = sandbox.run(Job("d = {'z': 1, 'a': {'y': 2, 'b': 3}}", variables=True)).variables
    assert noted.glimpse == "{'z': 1, 'a': {'y': 2, 'b': 3}}"


def test_noting_variables_changes_no_error_and_keeps_what_came_before_it(sandbox):
    program = "class A:\n    def __repr__(self): 1 / 0\nx = A()\ny = [1][x]\n"
    plain, noted = (sandbox.run(Job(program, variables=flag)) for flag in (False, True))
    assert noted.error == plain.error
    assert ([v.name for v in noted.variables], plain.variables) == (["x"], ())


def test_the_variables_of_a_long_program_are_bounded_and_leave_its_value_alone(sandbox):
    program = "def f():\n" + "".join(f"    v{n} = list(range(50))\n" for n in range(300))
    (call,) = sandbox.run(
        Job(program + "    return 1", calls=(Call("f()", size=1),), variables=True)
    ).calls
    assert (call.value, len(call.variables)) == (1, 40)
