"""The grader's messages, and which language of a text a reader gets."""

import pytest

from kavra_grader.result import GradeResult
from kavra_grader.text import Text
from kavra_grader.translation import gettext, has_decimal_comma, ngettext
from tests.grader.questions import said


@pytest.mark.parametrize(
    ("languages", "reader", "given"),
    [
        ("en tr", "tr", "tr"),
        ("en tr", "TR-tr", "tr"),
        ("tr en", "de", "en"),
        ("tr en-GB", "de", "en-GB"),
        ("tr fr", "de", "tr"),
        ("en pt-BR", "pt", "pt-BR"),
        ("pt pt-BR", "pt-br", "pt-BR"),
    ],
)
def test_a_reader_gets_their_language_or_else_english_or_else_the_first(languages, reader, given):
    assert Text({code: code for code in languages.split()}).get(reader) == given


def test_a_number_chooses_the_plural_form():
    items = ngettext("{count} string", "{count} strings", "count")
    assert items.format(count=1).root == {"en": "1 string", "tr": "1 metin"}
    assert items.format(count=2).root == {"en": "2 strings", "tr": "2 metin"}


def test_braces_in_a_value_stay_text():
    inner = gettext("Look again at: {left}").format(left="{left} {0.__class__}")
    outer = gettext("Look again at: {left}").format(left=inner)
    assert outer.get("tr") == "Şuna yeniden bak: Şuna yeniden bak: {left} {0.__class__}"


def test_a_stored_result_shows_its_own_words():
    feedback = [{"code": "blank", "message": {"en": "Not right.", "tr": "Doğru değil."}}]
    result = GradeResult.model_validate({"verdict": "wrong", "feedback": feedback})
    assert [said(result, code) for code in ("tr", "de")] == ["Doğru değil.", "Not right."]


def test_a_result_may_hold_more_languages_than_a_lesson():
    texts = {f"a{letter}": letter for letter in "abcdefghijklmnopqrstuvwxyz"}
    stored = GradeResult.invalid(Text(texts)).model_dump_json()
    assert said(GradeResult.model_validate_json(stored), "az") == "z"


def test_the_catalogue_gives_the_decimal_mark():
    assert [has_decimal_comma(code) for code in ("en", "tr", "tr-TR")] == [False, True, True]
