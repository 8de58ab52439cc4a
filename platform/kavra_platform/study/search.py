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
AROUND = 80


@dataclass(frozen=True)
class Hit:
    lesson: Lesson
    heading: str
    anchor: str
    before: str
    found: str
    after: str


class Part(NamedTuple):
    """The plain text under one heading, within one step."""

    heading: str
    anchor: str
    text: str
    folded: str
    folded_title: str


class _Folded(dict[int, str]):
    """One letter for one, without case or accents: not every keyboard has ı, ş and ğ."""

    def __missing__(self, point: int) -> str:
        self[point] = unicodedata.normalize("NFD", chr(point))[0].lower().replace("ı", "i")
        return self[point]


# By lesson and language, with a hash of what they were made from. A search goes through a whole
# course in order, so a cache of a fixed size would lose every entry just before it is needed.
_parts_kept: dict[tuple[int, str], tuple[int, list[Part]]] = {}


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(re.sub("</t[dh]>", " ", html))).split())


def _cut_up(title: str, texts: Iterable[str]) -> Iterator[Part]:
    """Anchors are numbered as the lesson page numbers them."""
    heading, anchor, numbers, folding = "", "", count(1), _Folded()
    for markdown in texts:
        pieces = HEADING.split(to_html(markdown))
        for above, html in zip([None, *pieces[1::2]], pieces[::2], strict=True):
            if above is not None:
                heading, anchor = _plain(above), f"part:{next(numbers)}"
            if text := _plain(html):
                folded = (each.translate(folding) for each in (text, heading or title))
                yield Part(heading, anchor, text, *folded)


def _parts(lesson: Lesson, language: str) -> list[Part]:
    title = Text(lesson.title).get(language)
    texts = [Text(step["text"]).get(language) for step in lesson.steps if "text" in step]
    source, kept = hash((title, *texts)), _parts_kept.get((lesson.pk, language))
    if not kept or kept[0] != source:
        kept = _parts_kept[lesson.pk, language] = (source, list(_cut_up(title, texts)))
    return kept[1]


def _hit(lesson: Lesson, part: Part, words: list[str]) -> Hit:
    text, folded = part.text, part.folded
    start, word = next(((folded.find(w), w) for w in words if w in folded), (0, ""))
    end = start + len(word)
    before = ("…" if start > AROUND else "") + text[max(start - AROUND, 0) : start]
    after = text[end : end + AROUND] + ("…" if end + AROUND < len(text) else "")
    return Hit(lesson, part.heading, part.anchor, before, text[start:end], after)


def search(lessons: Iterable[Lesson], query: str) -> list[Hit]:
    """The parts that hold every word. Those whose titles do come first."""
    words = unicodedata.normalize("NFC", query).translate(_Folded()).split()
    ranked: dict[tuple[int, str], tuple[int, Lesson, Part]] = {}
    for lesson in lessons:
        for part in _parts(lesson, get_language()):
            if all(word in part.folded or word in part.folded_title for word in words):
                in_title = sum(word in part.folded_title for word in words)
                rank = 100 * in_title + sum(map(part.folded.count, words))
                ranked.setdefault((lesson.pk, part.anchor), (rank, lesson, part))
    best = heapq.nlargest(MAX_HITS, ranked.values(), key=lambda each: each[0])
    return [_hit(lesson, part, words) for _, lesson, part in best]
