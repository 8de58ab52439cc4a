"""Figures: how they are compared, and their pictures."""

import io
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image

from kavra_grader.question_types.code.judge import judge
from kavra_grader.question_types.code.pictures import MAX_BYTES, MAX_PICTURES, picture_of
from kavra_sandbox import Drawing
from tests.grader.questions import codes, grade, question, said

HEAD = "import numpy as np, pandas as pd, matplotlib.pyplot as plt\n"
LIBRARIES = ["pandas", "matplotlib"]
SETUP = "x = np.arange(1, 7); y = rng.uniform(1, 5, 6); m = rng.normal(size=(3, 3))"
NAMES = "list('abcdef')"
GRID = "u, v = np.meshgrid(*[np.linspace(-2, 2, {})] * 2); "
COARSE, FINE = GRID.format(30), GRID.format(120)
BOWL, SIDE = "(u - 1)**2 + y[0] * v**2", "(u + 2 * v - 0.5)"
SURFACE = "plt.subplot(projection='3d').plot_surface"
BAND = "t = np.linspace(0, 3, {}); plt.fill_between(t, t**2 - t, t**2 + 1)"
TWO = "_, (a, b) = plt.subplots(1, 2); "


def program(body):
    return f"{HEAD}def f(x, y, m):\n    {body}\n"


def asked(body, **test):
    tests = [{"name": "T", "setup": SETUP, "call": "f(x, y, m)", **test}]
    return question("code", libraries=LIBRARIES, solution=program(body), tests=tests)


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("plt.plot(x, y)", "plt.plot(x[::-1], y[::-1], 'ro--'); plt.grid(); plt.show()"),
        ("plt.plot(x, y)", "return pd.Series(y, x).plot()"),
        ("plt.plot(x, y)", "plt.scatter(x, y); return plt.plot(x, y)"),
        ("plt.plot(x, y); plt.plot(x, -y)", "plt.plot(x, np.c_[-y, y])"),
        ("plt.plot(x, 2 * x)", "plt.plot([1, 6], [2, 12])"),
        (
            "t = np.linspace(0, 3); plt.plot(t, t**2)",
            "t = np.linspace(0, 3, 99); plt.plot(t, t**2)",
        ),
        (
            "plt.plot(y)",
            "plt.switch_backend('Agg'); plt.plot(y); plt.savefig('a.png'); plt.close()",
        ),
        ("plt.boxplot([y, x])", "plt.boxplot(np.c_[y, x], widths=0.6, patch_artist=True)"),
        ("plt.violinplot([y, x])", "plt.violinplot(np.c_[y, x], widths=0.9)"),
        (
            "plt.violinplot(y, orientation='horizontal', showmedians=True)",
            "plt.violinplot(y, orientation='horizontal', showmedians=True, widths=0.2)",
        ),
        ("plt.plot(y)", "plt.plot(y); plt.contourf(m * np.nan); plt.contourf(0 * m)"),
        ("plt.boxplot(y)", "pd.DataFrame(y).boxplot(showcaps=False)"),
        ("plt.fill_between(x, y - 1, y)", "plt.fill_between(x[::-1], y[::-1], y[::-1] - 1)"),
        (BAND.format(50), BAND.format(500)),
        (f"{COARSE}plt.contourf(u, v, {BOWL})", f"{FINE}plt.contourf(u, v, {BOWL}, levels=30)"),
        (f"{COARSE}plt.contour(u, v, {BOWL})", f"{COARSE}plt.contour(u.T, v.T, ({BOWL}).T, 12)"),
        (
            f"{COARSE}plt.contourf(u, v, {SIDE} > 0, [-0.5, 0.5, 1.5])",
            f"{FINE}plt.contourf(u, v, 1.0 * ({SIDE} > 0))",
        ),
        (
            f"{FINE}plt.contour(u, v, {SIDE}, [0])",
            f"{COARSE}plt.contour(u, v, 1 / (1 + np.exp(-{SIDE})), [0.5])",
        ),
        (
            f"{COARSE}plt.tricontour(u.ravel(), v.ravel(), {SIDE}.ravel(), [0])",
            f"{COARSE}plt.contour(u, v, {SIDE}, [0])",
        ),
        (f"{COARSE}{SURFACE}(u, v, {BOWL})", f"{FINE}{SURFACE}(u, v, {BOWL}, cmap='gray')"),
        ("plt.axhline(y[0])", "plt.hlines(y[0], 0, 9)"),
        ("plt.scatter(x, y)", "plt.plot(x[3:], y[3:], 'x'); plt.plot(x[:3], y[:3], '.')"),
        ("plt.scatter(x, y)", "plt.colorbar(plt.scatter(x, y, c=y, s=99))"),
        (
            "plt.hist(y, 4)",
            "h, e = np.histogram(y, 4); plt.bar(e[:-1], h, np.diff(e), align='edge')",
        ),
        ("plt.hist(y, 4)", "plt.hist(y, 4, histtype='step')"),
        ("plt.hist(y, 4)", "plt.hist(y, 4, histtype='stepfilled')"),
        ("plt.hist(y, 4)", "plt.stairs(*np.histogram(y, 4))"),
        ("plt.hist(y, 4, log=True)", "pd.Series(y).plot.hist(bins=4, rwidth=0.5, logy=True)"),
        (f"plt.bar({NAMES}, y)", f"pd.Series(y, {NAMES}).plot.bar()"),
        (f"plt.barh({NAMES}, y)", f"plt.barh(x, y, tick_label={NAMES})"),
        ("plt.bar(x, y)", "pd.Series(y, x).plot.bar()"),
        (
            "plt.bar(x - .2, y, .4); plt.bar(x + .2, x, .4)",
            "pd.DataFrame(np.c_[y, x], x).plot.bar()",
        ),
        ("plt.imshow(m)", "plt.colorbar(plt.matshow(m, cmap='gray')); plt.text(0, 0, 'a')"),
        ("plt.imshow(m); plt.colorbar()", "plt.pcolormesh(m)"),
        ("plt.plot(y); plt.title('a')", "plt.plot(y); plt.suptitle('b'); plt.show(); plt.close()"),
        (f"{TWO}a.plot(y); b.bar(x, y)", "plt.subplot(212).bar(x, y); plt.subplot(211).plot(y)"),
        (
            "plt.hist(y, orientation='horizontal')",
            "plt.hist(y, orientation='horizontal', histtype='step')",
        ),
        ("plt.errorbar(x, y, 1)", "plt.errorbar(x, y, 1, capsize=3)"),
        ("plt.pie(y)", "plt.pie(y, startangle=90, shadow=True)"),
        (
            "plt.plot(pd.date_range('2024', periods=6), y)",
            "pd.Series(y, pd.date_range('2024', periods=6)).plot()",
        ),
        (
            "plt.subplot(projection='3d').scatter(x, y, y)",
            "plt.subplot(projection='3d').plot(x, y, y, 'o')",
        ),
    ],
)
def test_another_style_is_right(solution, answer, context):
    result = judge(asked(solution), program(answer), context)
    assert result.verdict == "correct", said(result)


@pytest.mark.parametrize(
    ("solution", "answer", "words"),
    [
        ("plt.plot(x, y)", "plt.plot(y)", "starts at x = `0`; it should start at `1`"),
        ("plt.plot(x, y)", "plt.plot(y, x)", "changed places"),
        ("plt.plot(x, y)", "plt.plot(x, y * 1.001)", "should pass through"),
        ("plt.plot(x, y * 1e-8)", "plt.plot(x, 0 * y)", "should pass through"),
        ("plt.plot(x, y)", "plt.scatter(x, y)", "number of curves"),
        ("plt.plot(x, y)", "plt.plot(x, y); plt.plot(x, -y)", "number of curves"),
        ("plt.plot(x, y)", "plt.plot(x, y, alpha=0)", "no data"),
        ("plt.plot(x, y)", "pass", "no data"),
        ("plt.plot(x, y)", "plt.step(x, y)", "another course"),
        ("plt.plot(x, y); plt.plot(x, -y)", "plt.plot(x, -y); plt.plot(x, x)", "curve number 2"),
        ("plt.plot(x, y); plt.plot(1, y[0], 'o')", "plt.plot(x, y)", "separate points"),
        ("plt.semilogy(x, y)", "plt.plot(x, y)", "y axis should be `log`"),
        ("plt.plot(y, label='a'); plt.legend()", "plt.plot(y, label='a')", "legend"),
        ("plt.plot(y); plt.xlabel('a')", "plt.plot(y); plt.xlabel(' ')", "x axis needs a label"),
        ("plt.scatter(x, y)", "plt.scatter(x, np.sort(y))", "is missing"),
        ("plt.hist(y, 4)", "plt.hist(y, 4, weights=x)", "should have the value"),
        (f"plt.bar({NAMES}, y)", f"plt.bar({NAMES}[::-1], y)", "a bar at `f`"),
        (f"plt.bar({NAMES}, y)", "plt.bar(x, y)", "their names"),
        ("plt.bar(x, y)", "plt.barh(x, y)", "upright"),
        ("plt.imshow(m)", "plt.imshow(m.T)", "changed places"),
        ("plt.imshow(m)", "plt.imshow(m * np.tri(3))", "row 0 and column 1"),
        (f"{TWO}a.plot(y); b.plot(x)", f"{TWO}a.plot(y); b.plot(-x)", "in subplot 2"),
        ("plt.imshow(m)", "plt.imshow(np.eye(1100))", "too many values"),
        ("plt.fill_between(x, y)", "plt.fill_between(x, y, 1)", "filled area"),
        ("plt.fill_between(x, y - 1, y)", "plt.fill_between(x[::-1], y - 1, y)", "filled area"),
        ("plt.fill_between(x, y - 1, y)", "plt.fill_between(x, y - 1.002, y)", "filled area"),
        (BAND.format(50), BAND.format(500).replace("+ 1", "+ t / 3"), "filled area"),
        ("plt.violinplot([1, 2, 6])", "plt.violinplot([1, 5, 6])", "filled area"),
        (
            f"{COARSE}plt.contourf(u, v, {SIDE} > 0)",
            f"{COARSE}plt.contourf(u, v, {SIDE} < 0)",
            "contour",
        ),
        (
            f"{COARSE}plt.contourf(u, v, 1.0 * ({SIDE} > 0))",
            f"{COARSE}plt.contourf(u, v, 1.0 * ({SIDE} < 0))",
            "contour",
        ),
        ("plt.boxplot([y, x])", "plt.boxplot([x, y])", "should pass through"),
        ("plt.boxplot([1, 2, 3, 5, 6])", "plt.boxplot([1, 2, 4, 5, 6])", "is missing"),
        (f"{COARSE}plt.contourf(u, v, {BOWL})", f"{COARSE}plt.contourf(v, u, {BOWL})", "contour"),
        (
            f"{COARSE}plt.contourf(u, v, {SIDE} > 0)",
            f"{COARSE}plt.contourf(u, v, u + 2 * v > 0)",
            "contour",
        ),
        (
            f"{COARSE}plt.contour(u, v, {SIDE}, [0])",
            f"{COARSE}plt.contour(u, v, {SIDE}, [0.5])",
            "contour",
        ),
        (f"{COARSE}{SURFACE}(u, v, {BOWL})", f"{COARSE}{SURFACE}(v, u, {BOWL})", "another shape"),
    ],
)
def test_feedback_names_the_fault(solution, answer, words, context):
    result = judge(asked(solution), program(answer), context)
    assert (result.verdict, words in said(result)) == ("wrong", True), said(result)


def test_figures_of_other_calls_and_of_the_top_level_do_not_mix(context):
    exercise = asked("plt.plot(x, y)", hidden=True, run="f(x, y, m)", call="plt.gcf()")
    answer = program("plt.plot(x, y); plt.show()") + "plt.plot([5, 6])"
    result = grade(exercise, answer, context=context)
    assert result.verdict == "correct"
    assert (len(result.pictures), result.checks[0].pictures) == (1, ())


def test_a_check_sees_what_is_drawn(context):
    exercise = asked("plt.plot(x, y)", check="assert len(got.axes[0].lines[0].points) > 3, 'Few.'")
    assert grade(exercise, program("plt.plot(x)"), context=context).verdict == "correct"
    result = grade(exercise, program("plt.plot(x[:2])"), context=context)
    assert ("Few." in said(result), result.checks[0].expected_pictures) == (True, ())


def test_a_program_that_only_draws_is_graded_by_its_figure(context):
    start, vary = f"{HEAD}y = [3, 1, 2]\n", {"y": "rng.normal(size=4)"}
    exercise = question("code", libraries=LIBRARIES, solution=f"{start}plt.plot(y)", vary=vary)
    assert grade(exercise, f"{start}plt.plot(y, 'r'); plt.show()", context=context).score == 1
    assert "hidden-inputs" in codes(grade(exercise, f"{start}plt.plot([3, 1, 2])", context=context))
    assert grade(exercise, start, context=context).score == 0


def test_a_wrong_plot_is_shown_beside_the_expected_one(context):
    answer = program("plt.plot(x); plt.title('<b>$x^2$')")
    (check,) = grade(asked("plt.plot(x, y)"), answer, context=context).checks
    (own,), (expected,) = check.pictures, check.expected_pictures
    image = Image.open(io.BytesIO(b64decode(own.url.removeprefix("data:image/png;base64,"))))
    assert (image.size, own.url != expected.url) == ((own.width, own.height), True)
    assert own.description.get("en") == (
        "Title: <b>$x^2$. A curve from (0, 1) to (5, 6), with y between 1 and 6."
    )


def test_a_run_shows_few_and_small_pictures(context):
    noise = "plt.figure(figsize=(40, 30)); plt.imshow(np.random.rand(200, 200)); plt.show()"
    answer = f"{program('pass')}for _ in range(9): {noise}"
    result = asked("plt.plot(y)").run(answer, context)
    assert 1 < len(result.pictures) <= MAX_PICTURES
    assert all(len(picture.url) < MAX_BYTES * 1.4 for picture in result.pictures)


@pytest.mark.parametrize(
    "pixels",
    [b"<svg/>", np.zeros((2, 2, 3)), np.zeros((0, 2, 3), "u1"), np.zeros((1, 5000, 3), "u1")],
)
def test_forged_pixels_give_no_picture(pixels):
    assert picture_of((Drawing([]), pixels)) is None
