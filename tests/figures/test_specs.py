import gzip
import json
import re
from pathlib import Path
from string import Formatter

import pytest

from kavra_grader.check import check_path
from kavra_grader.figures import figure_types, static_folders
from kavra_grader.figures.tokenizer.merges import learn
from kavra_grader.files.lesson import load_lesson
from kavra_grader.shown_figure import show_figure

HEAD = "format: 1\nid: one\ntitle: {en: One, tr: Bir}\nsteps:\n"
SOUND = {
    "attention": {
        "queries": "[a, b]",
        "q": "[[1, 0], [0, 1]]",
        "k": "[[1, 2], [3, 4]]",
        "v": "[[1], [2]]",
    },
    "next-token": {"prompt": "a", "steps": "[{tokens: [a, b], logits: [1, 2]}]"},
    "tokenizer": {"corpus": "{en: abcd, tr: abc}", "merges": "2", "text": "a"},
    "similarity": {"words": "[{word: a, vector: [1, 0]}, {word: b, vector: [1, 1]}]"},
    "block": {"sublayers": "[feed-forward]", "tokens": 3, "width": 8, "heads": 2, "hidden": 9},
}
FAULTS = [
    ("attention", "q: [[1, 0]]", "`q` has 1 item(s) but needs 2"),
    ("attention", "k: [[1, 0], [1]]", "this row of `k` has 1 item(s) but needs 2"),
    ("attention", "v: [[1], [1, 2]]", "this row of `v`"),
    ("attention", "v: [[1], [nan]]", "finite"),
    ("attention", "v: [[1], [1e9]]", "10000"),
    ("attention", "queries: [a, b, c, d, e, f, g, h, i]", "at most 8"),
    ("attention", "queries: [a, '']", "from 1 to 40 characters"),
    ("attention", "mask: casual", "did you mean `causal`?"),
    ("attention", "mask: causal; queries: [a]; q: [[1, 0]]; keys: [a, b]", "as many keys"),
    ("attention", "padding: 2; mask: padding", "leave at least one"),
    ("attention", "padding: 1", "needs `mask: padding`"),
    ("attention", "masked: true; mask: none", "needs a `mask`"),
    ("attention", "captoin: a", "did you mean `caption`?"),
    ("attention", r"caption: $\nosuch$", "nosuch"),
    ("attention", "caption: '![a](gone.png)'", "gone.png"),
    ("attention", "caption: Pick a cell.", "no translation into tr"),
    ("next-token", "steps: [{tokens: [a, b], logits: [1]}]", "one for each token"),
    ("next-token", "steps: [{tokens: [a, cat], logits: [1, 2]}]", "no translation into tr"),
    ("tokenizer", "merges: 3", "the corpus in tr is one piece after 2 merge(s)"),
    ("tokenizer", f"text: '{'1' * 121}'", "from 1 to 120 characters"),
    ("similarity", "axes: [x]", "one for each number"),
    ("similarity", "words: [{word: a, vector: [1]}, {word: b, vector: [1, 1]}]", "first word's"),
    ("similarity", "words: [{word: a, vector: [1]}, {word: b, vector: [0]}]", "no direction"),
    ("block", "heads: 3", "does not split into 3 heads"),
    ("block", "sublayers: [cross-attention]", "needs `source_tokens`"),
    ("block", "source_tokens: 4", "needs cross-attention"),
]


@pytest.fixture
def lesson(tmp_path):
    """The changed keys come first, from line 7."""

    def lesson(name, changes=""):
        data = dict(change.split(": ", 1) for change in changes.split("; ") if change)
        data |= {key: value for key, value in SOUND[name].items() if key not in data}
        lines = "".join(f"    {key}: {value}\n" for key, value in data.items())
        (tmp_path / "one.yaml").write_text(f"{HEAD}- figure: {name}\n  data:\n{lines}")
        return tmp_path / "one.yaml"

    return lesson


@pytest.mark.parametrize(("name", "changes", "message"), FAULTS)
def test_a_fault_is_reported_at_its_line(lesson, context, name, changes, message):
    [problem] = check_path(lesson(name, changes), context)
    assert message in problem.message
    assert problem.line == 7


@pytest.mark.parametrize("name", figure_types())
def test_sound_data_passes_and_stays_as_written(lesson, context, name):
    assert list(check_path(lesson(name), context)) == []
    [step] = load_lesson(lesson(name)).steps
    stored = json.loads(json.dumps(step.model_dump()))["data"]
    assert stored == load_lesson(lesson(name)).document.data["steps"][0]["data"]
    assert show_figure(name, stored, "en", "tr").caption == ""


@pytest.mark.parametrize("name", figure_types())
def test_without_data_a_figure_shows_its_example(tmp_path, context, name):
    (tmp_path / "one.yaml").write_text(f"{HEAD}- figure: {name}")
    assert list(check_path(tmp_path / "one.yaml", context)) == []
    english, turkish, other = (show_figure(name, {}, "en", code) for code in ("en", "tr", "de"))
    assert json.loads(json.dumps(english.settings)) == english.settings
    assert english == other
    for part in "title", "caption", "note", "settings":
        assert getattr(english, part) != getattr(turkish, part)


def test_what_cannot_be_drawn_is_left_out(tmp_path, context):
    (tmp_path / "one.yaml").write_text(f"{HEAD}- figure: next_token\n  data: {{a: b}}")
    [problem] = check_path(tmp_path / "one.yaml", context)
    assert (problem.level, "did you mean `next-token`?" in problem.message) == ("warning", True)
    assert show_figure("next_token", {}, "en", "en") is None
    assert show_figure("attention", {"a": "b"}, "en", "en") is None


def test_labels_fall_back_to_english_and_lose_their_backticks():
    data = {"queries": [{"en": "cat", "tr": "kedi"}], "keys": ["`<s>`"]}
    settings = show_figure("attention", data | {key: [["1"]] for key in "qkv"}, "tr", "de").settings
    assert (settings["queries"], settings["keys"]) == (["cat"], ["<s>"])


def test_pairs_are_counted_with_overlap_and_joined_without():
    assert learn("aaabab", 3) == (("a", "a", 2), ("a", "b", 2), ("aa", "ab", 1))


@pytest.mark.parametrize("kind", figure_types().values())
def test_both_languages_have_the_same_gaps(kind):
    for text in kind.interface.values():
        english, turkish = ({gap[1] for gap in Formatter().parse(s)} for s in text.root.values())
        assert english - {None} == turkish - {None}


def test_all_figures_together_are_small():
    folders = static_folders()
    assert folders.keys() == {f"figures/{name}" for name in ["shared", *figure_types()]}
    files = [path for folder in folders.values() for path in folder.iterdir()]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 30_000


def test_the_samples_in_the_docs_pass_check(tmp_path, context):
    page = (Path(__file__).parents[2] / "docs/authors/figures.md").read_text(encoding="utf-8")
    steps = "".join(re.findall(r"^```yaml\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    path = tmp_path / "one.yaml"
    path.write_text(f"format: 1\nid: one\ntitle: One\nsteps:\n{steps}", encoding="utf-8")
    assert list(check_path(path, context)) == []
    assert {step.figure for step in load_lesson(path).steps} == figure_types().keys()
