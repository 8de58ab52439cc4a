"""Finds words in the prose of a course, in the reader's language. Questions are left out."""

import heapq
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import count
from typing import NamedTuple

from django.utils.html import strip_tags
from django.utils.translation import get_language

from kavra_grader.markup import to_html
from kavra_grader.text import Text

from ..courses.models import Lesson
from .steps import HEADING

MAX_HITS = 30
CONTEXT_CHARACTERS = 80


@dataclass(frozen=True)
class Hit:
    lesson: Lesson
    heading: str
    anchor: str
    before: str
    found: str
    after: str


class Passage(NamedTuple):
    """The plain text under one heading, within one step."""

    heading: str
    anchor: str
    text: str
    folded: str
    folded_title: str


class _FoldingTable(dict[int, str]):
    """A `str.translate` table that drops case and accents, as not every keyboard has ı, ş and ğ.

    It maps one character to one, so positions in the folded text match the original.
    """

    def __missing__(self, point: int) -> str:
        self[point] = unicodedata.normalize("NFD", chr(point))[0].lower().replace("ı", "i")
        return self[point]


# Keyed by lesson and language, with a hash of the source text. A search reads a whole course in
# order, so a fixed-size cache would evict each entry just before it is needed.
_passage_cache: dict[tuple[int, str], tuple[int, list[Passage]]] = {}


def _plain_text(html: str) -> str:
    return " ".join(unescape(strip_tags(re.sub("</t[dh]>", " ", html))).split())


def _split_into_passages(title: str, texts: Iterable[str]) -> Iterator[Passage]:
    """Splits texts at their headings, with the same anchors as the lesson page."""
    heading, anchor, numbers, folding = "", "", count(1), _FoldingTable()
    for markdown in texts:
        pieces = HEADING.split(to_html(markdown))
        for above, html in zip([None, *pieces[1::2]], pieces[::2], strict=True):
            if above is not None:
                heading, anchor = _plain_text(above), f"part:{next(numbers)}"
            if text := _plain_text(html):
                folded = (each.translate(folding) for each in (text, heading or title))
                yield Passage(heading, anchor, text, *folded)


def _passages(lesson: Lesson, language: str) -> list[Passage]:
    title = Text(lesson.title).get(language)
    texts = [Text(step["text"]).get(language) for step in lesson.steps if "text" in step]
    source, cached = hash((title, *texts)), _passage_cache.get((lesson.pk, language))
    if not cached or cached[0] != source:
        cached = _passage_cache[lesson.pk, language] = (
            source,
            list(_split_into_passages(title, texts)),
        )
    return cached[1]


def _hit(lesson: Lesson, passage: Passage, words: list[str]) -> Hit:
    text, folded = passage.text, passage.folded
    start, word = next(((folded.find(w), w) for w in words if w in folded), (0, ""))
    end = start + len(word)
    before = ("…" if start > CONTEXT_CHARACTERS else "") + text[
        max(start - CONTEXT_CHARACTERS, 0) : start
    ]
    after = text[end : end + CONTEXT_CHARACTERS] + (
        "…" if end + CONTEXT_CHARACTERS < len(text) else ""
    )
    return Hit(lesson, passage.heading, passage.anchor, before, text[start:end], after)


def search(lessons: Iterable[Lesson], query: str) -> list[Hit]:
    """Returns the passages that contain every word, with matches in a title first."""
    words = unicodedata.normalize("NFC", query).translate(_FoldingTable()).split()
    ranked: dict[tuple[int, str], tuple[int, Lesson, Passage]] = {}
    for lesson in lessons:
        for passage in _passages(lesson, get_language()):
            if all(word in passage.folded or word in passage.folded_title for word in words):
                in_title = sum(word in passage.folded_title for word in words)
                rank = 100 * in_title + sum(map(passage.folded.count, words))
                ranked.setdefault((lesson.pk, passage.anchor), (rank, lesson, passage))
    best = heapq.nlargest(MAX_HITS, ranked.values(), key=lambda each: each[0])
    return [_hit(lesson, passage, words) for _, lesson, passage in best]
