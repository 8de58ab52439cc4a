"""The images that a lesson's Markdown refers to."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from ..markup import images_in, spaced_images_in
from .assets import (
    MisplacedAsset,
    UnusableReference,
    is_remote,
    read_asset,
    relative_name,
    with_advice,
)
from .document import Document
from .passages import Passage
from .svg import unsafe_svg_reason

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
MEGABYTES = 5
MAX_TOTAL = 50 * 2**20


def _name(address: str) -> str:
    if is_remote(address):
        raise MisplacedAsset("is remote, and the site shows only its own images")
    name = relative_name(unquote(re.split("[?#]", address)[0]))
    if not name.lower().endswith(SUFFIXES):
        raise UnusableReference(f"must be one of {', '.join(SUFFIXES)}; convert it")
    return name


def _read(folder: Path, name: str, room: int) -> bytes:
    data = read_asset(folder, name, MEGABYTES)
    if len(data) > room:
        raise UnusableReference(
            "takes the lesson's images over the limit of 50 MB; make them smaller"
        )
    if name.lower().endswith(".svg") and (fault := unsafe_svg_reason(data)):
        raise UnusableReference(fault)
    return data


def read_images(passages: Iterable[Passage], document: Document) -> dict[str, bytes]:
    """Reads the images in these texts, and reports unusable ones to the document."""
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
                except UnusableReference as fault:
                    shown = mention._replace(text=unquote(mention.text))
                    why = with_advice(fault, "img/plot.png")
                    document.report(place, f"the image `{shown.text[:120]}` {why}", shown)
    return images


def refuse_images(passages: Iterable[Passage], document: Document) -> None:
    for passage in passages:
        for place, markdown in passage.markdown():
            for mention in images_in(markdown):
                message = "a course's summary takes no images; move this one into a lesson"
                document.report(place, message, mention)
