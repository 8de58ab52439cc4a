"""Template filters that show an author's text in the reader's language, as safe HTML."""

import json
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from kavra_grader import markup
from kavra_grader.text import Text

from ..models import Question

register = template.Library()
Words = Text | dict[str, str] | str


@register.filter
def translated(words: Words) -> str:
    if isinstance(words, str):
        return words
    return (words if isinstance(words, Text) else Text(words)).get(get_language())


@register.filter
def markdown(words: Words) -> SafeString:
    return mark_safe(markup.to_html(translated(words)))


@register.filter
def typed_markdown(text: str) -> SafeString:
    """For what a learner or a teacher typed into a page."""
    return mark_safe(markup.typed_to_html(text))


@register.filter
def inline_markdown(words: Words) -> SafeString:
    return mark_safe(markup.to_inline_html(translated(words)))


@register.filter
def plain(words: Words) -> str:
    return markup.to_plain(translated(words))


@register.filter
def python(program: str) -> SafeString:
    return mark_safe(markup.highlighted(program.rstrip()))


@register.filter
def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@register.filter
def with_blanks(shown: Any) -> list[tuple[SafeString, str | None]]:
    """Each piece of HTML, with what is typed in the blank after it; None after the last."""
    pieces = markup.around_blanks(shown.source, in_code=shown.in_code)
    return list(zip(map(mark_safe, pieces), [*shown.typed, None], strict=True))


def title_of(question: Question) -> str:
    """For staff only. Templates use the tag `question_title`, which knows about exams."""
    return translated(question.title or question.slug)
