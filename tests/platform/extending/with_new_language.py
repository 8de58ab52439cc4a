"""No English is left in the pseudo-language. test_extending.py runs this file."""

import html
import json
import re
from html.parser import HTMLParser
from zoneinfo import available_timezones

import pytest
from click.testing import CliRunner
from django.conf import settings
from ruamel.yaml import YAML

from kavra_grader.commands.grading import grade as grade_command
from kavra_grader.files.course import load_path
from kavra_grader.files.lesson import load_lesson
from kavra_grader.markup import to_html
from kavra_grader.result import GradeResult
from kavra_platform.cli.main import kavra
from tests.grader.questions import grade, question, said
from tests.grader.test_cases import CASES, FOLDER
from tests.platform.api.conftest import Caller
from tests.platform.conftest import Person, course_files, text_of
from tests.platform.term import POST_ONLY, ROLES, RULES, Term, routes
from tests.support import decoder, essays, midterm
from tests.support.site import ROOT

from .pseudo_language import LOCALE, NAME, disguised

WORD = re.compile(r"[^\W\d_]+")
# The title of a question is its prompt, cut short even within a word.
CUT = re.compile(r"\w+…")
SPOKEN = {"alt", "aria-label", "placeholder", "title", "data-empty"}
VERBATIM = {"code", "kbd", "math", "pre", "script", "svg", "textarea"}
# What the people of the term typed, and proper names.
NAMES = (
    "Fall Other Invited ta@example.org transformers files.zip dot triu "
    "Kavra English OpenAPI JSON CSV xlsx UTC "
    "Quiz Monday Homework Lab Mind this line On AA FF "
    "Moodle Canvas https://lms.invalid"
)
ZONES = {zone.replace("_", " ") for zone in available_timezones()}


class Prose(HTMLParser):
    """Collects what a page says, apart from code and what is marked as in another language."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._skipping = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        is_verbatim = tag in VERBATIM or dict(attributes).get("lang", LOCALE) != LOCALE
        if (tag in self._skipping) or (is_verbatim and not self._skipping):
            self._skipping.append(tag)
        if self._skipping:
            return
        self.texts += [value for name, value in attributes if name in SPOKEN and value]
        if settings_of_figure := dict(attributes).get("data-settings"):
            words = json.loads(settings_of_figure)["words"].values()
            self.texts += [re.sub(r"{\w+}|`.*?`", "", text) for text in words]

    def handle_endtag(self, tag):
        if tag in self._skipping:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping:
            self.texts.append(data)


def words_in(text):
    return set(WORD.findall(text.lower()))


def english_in(page, allowed):
    """Each text of the page that has a word in ASCII letters which is not allowed."""
    return {
        " ".join(text.split())
        for text in Prose(page).texts
        if text.strip() not in ZONES
        and any(word.isascii() and len(word) > 1 for word in words_in(CUT.sub("", text)) - allowed)
    }


@pytest.fixture(scope="module")
def decoder_course(tmp_path_factory):
    """The decoder lesson, whose Turkish stands in for the translation of its author."""
    folder = tmp_path_factory.mktemp("decoder")
    lesson = (ROOT / "lessons/transformers/decoder.yaml").read_text()
    (folder / "decoder.yaml").write_text(re.sub(r"\btr:", f"{LOCALE}:", lesson))
    (folder / "course.yaml").write_text(course_files("transformers", decoder="")["course.yaml"])
    return load_path(folder)


def authors_words(data):
    """The words of a lesson file that a reader of the pseudo-language gets, ids included."""
    if isinstance(data, dict):
        entries = [data[LOCALE]] if LOCALE in data else data.values()
        return set().union(*map(authors_words, entries))
    return set().union(*map(authors_words, data)) if isinstance(data, list) else words_in(str(data))


def test_no_page_has_untranslated_text(course, decoder_course, slot):
    term, found, seen = Term(course, slot), {}, 0
    allowed = (
        words_in(NAMES) | {*ROLES} | authors_words(decoder_course.lessons["decoder"].document.data)
    )
    allowed |= words_in(decoder.RIGHT) | authors_words(json.loads(midterm.LESSON))
    allowed |= authors_words(YAML(typ="safe").load(essays.LESSON))
    for name in sorted(routes().keys() - POST_ONLY):
        for role in [
            role for role in ("learner", "owner", "admin", "guest") if role in RULES[name]
        ]:
            response = term.people[role].get(term.address(name), **{"Accept-Language": LOCALE})
            if response.get("Content-Type", "").startswith("text/html") and response.text:
                seen += 1
                found |= dict.fromkeys(english_in(response.text, allowed), name)
    assert seen > 60
    assert not found, json.dumps(found, indent=1, ensure_ascii=False)


def test_the_same_search_finds_english_on_an_english_page(client, db):
    page = client.get("/accounts/login/").text.replace('<html lang="en"', "<html")
    assert "Sign in" in english_in(page, words_in(NAMES))


def test_no_verdict_has_untranslated_text(context):
    lesson, found, seen = load_lesson(FOLDER / "lesson.yaml"), set(), set()
    for case in CASES:
        if case["verdict"] not in ("correct", "timeout", "memory"):
            asked = lesson.questions[case["question"]]
            result = grade(asked, case["answer"], case.get("language", "en"), context)
            # An answer sent in one language is stored, and then read in another.
            result = GradeResult.model_validate_json(result.model_dump_json())
            texts = [item.message for item in result.feedback] + [c.name for c in result.checks]
            allowed = authors_words(lesson.source_of(asked.id))
            found |= english_in("".join(to_html(text.get(LOCALE)) for text in texts), allowed)
            seen |= {item.code for item in result.feedback}
    assert len(seen) > 12
    assert not found, found


def test_the_switch_offers_it(client, db):
    assert (LOCALE, NAME) in settings.LANGUAGES
    assert re.search(f'value="{LOCALE}"[^>]*>\\s*{NAME}', client.get("/").text)
    client.post("/language/", {"language": LOCALE, "next": "/"})
    page = text_of(client.get("/"))
    assert [text in page for text in (disguised("Sign in"), "English", "Türkçe")] == [True] * 3


@pytest.mark.parametrize(("blanks", "form"), [(1, 0), (3, 1), (5, 2), (21, 0)])
def test_its_own_rule_chooses_the_plural_form(blanks, form):
    asked = question("blank", text="____ " * blanks, answers=["a"] * blanks)
    assert said(grade(asked, ["a"] * 30), LOCALE).endswith(f"[{form}]")


def test_the_api_speaks_it_and_reads_its_decimal_comma(sync):
    sync(one="{id: q, type: matrix, prompt: {tr: Yarım, en: Half}, answer: [[0.5]]}")
    api = Caller(Person("learner"))
    refusal = api.answer("q", 7, course="/courses/c", language=LOCALE).json()["error"]
    assert not english_in(html.escape(refusal["message"]), set())
    sent = api.answer("q", [["0,5"]], course="/courses/c", language=LOCALE)
    assert sent.json()["result"]["verdict"] == "correct"


def test_the_commands_speak_it():
    arguments = [str(FOLDER / "lesson.yaml"), "--question", "vector", "--language", LOCALE, "-"]
    graded = CliRunner().invoke(grade_command, arguments, input="pass")
    assert disguised("Your program printed nothing.") in graded.output
    checked = CliRunner().invoke(kavra, ["roster", "check", "-", "--language", LOCALE], input="")
    assert disguised("The file is empty.") in checked.output
