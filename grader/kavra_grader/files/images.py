"""The images that a lesson's Markdown refers to."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from ..markup import images_in, spaced_images_in
from .document import Document
from .passages import Passage
from .schema import suggestion
from .svg import svg_fault

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
MAX_BYTES = 5 * 2**20
MAX_TOTAL = 50 * 2**20
COPY = "copy it into the lesson's folder and give its path from there, such as img/plot.png"


class _Unusable(Exception):
    pass


def _name(address: str) -> str:
    name = unquote(re.split("[?#]", address)[0])
    if re.match(r"//|[A-Za-z][A-Za-z0-9+.-]+:", address):
        raise _Unusable(f"is remote, and the site shows only its own images; {COPY}")
    if re.match(r"[/\\]|[A-Za-z]:", name):
        raise _Unusable(f"has an absolute path; {COPY}")
    if "\\" in name:
        raise _Unusable("has a backslash in its path; write / between folders")
    name = posixpath.normpath(name)
    if name.partition("/")[0] == "..":
        raise _Unusable(f"is outside the lesson's folder; {COPY}")
    # An upload leaves these out, so what passes here would fail there.
    if re.search(r"(^|/)(\.|__MACOSX/)", name):
        raise _Unusable(f"has a hidden folder or name in its path; {COPY}")
    if not name.lower().endswith(SUFFIXES):
        raise _Unusable(f"must be one of {', '.join(SUFFIXES)}; convert it")
    return name


def _find(folder: Path, name: str) -> Path:
    """By the same rule on every system: case matters, and how a letter is composed does not."""
    path = folder
    for part in unicodedata.normalize("NFC", name).split("/"):
        entries = path.iterdir() if path.is_dir() else ()
        known = {unicodedata.normalize("NFC", entry.name): entry for entry in entries}
        if part not in known:
            raise _Unusable("is missing" + (suggestion(part, known) or f"; {COPY}"))
        path = known[part]
        if not path.resolve().is_relative_to(folder.resolve()):
            raise _Unusable(f"is outside the lesson's folder, through a link; {COPY}")
    if not path.is_file():
        raise _Unusable(f"is not a file; {COPY}")
    return path


def _read(folder: Path, name: str, room: int) -> bytes:
    try:
        with _find(folder, name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, RuntimeError) as error:
        raise _Unusable(f"cannot be read: {getattr(error, 'strerror', 'a loop')}") from None
    if len(data) > MAX_BYTES:
        raise _Unusable("is over the limit of 5 MB; make it smaller")
    if len(data) > room:
        raise _Unusable("takes the lesson's images over the limit of 50 MB; make them smaller")
    if name.lower().endswith(".svg") and (fault := svg_fault(data)):
        raise _Unusable(fault)
    return data


def read_images(passages: Iterable[Passage], document: Document) -> dict[str, bytes]:
    """Adds to the document's problems those that cannot be used."""
    images: dict[str, bytes] = {}
    room = MAX_TOTAL
    for passage in passages:
        for place, markdown in passage.markdown():
            for mention in spaced_images_in(markdown):
                message = f"an image's path with a space goes in angle brackets: <{mention.text}>"
                document.report(place, message, mention)
            for mention in images_in(markdown):
                if document.is_full:
                    return images
                try:
                    if (name := _name(mention.text)) not in images:
                        images[name] = _read(document.path.parent, name, room)
                        room -= len(images[name])
                except _Unusable as fault:
                    shown = mention._replace(text=unquote(mention.text))
                    document.report(place, f"the image `{shown.text[:120]}` {fault}", shown)
    return images


def refuse_images(passages: Iterable[Passage], document: Document) -> None:
    for passage in passages:
        for place, markdown in passage.markdown():
            for mention in images_in(markdown):
                message = "a course's summary takes no images; move this one into a lesson"
                document.report(place, message, mention)
