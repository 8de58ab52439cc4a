"""Turns a roster file's bytes into text."""

import re

import charset_normalizer
from django.utils.translation import gettext as _

from .problems import UnreadableFile


def decode_exactly(data: bytes) -> tuple[str, str]:
    """Returns the text and its encoding: UTF-8, UTF-16 or Windows-1254. Raises UnreadableFile."""
    best = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1254"], threshold=1.0
    ).best()
    if best is None or "\0" in (text := str(best)):
        raise UnreadableFile(
            _(
                "The file is neither xlsx nor text in a known encoding (UTF-8, UTF-16 with a "
                "BOM, Windows-1254). Save it as “CSV UTF-8” or xlsx."
            ),
        )
    return text, best.encoding


def decode_text(data: bytes) -> str:
    return re.sub("\r\n?", "\n", decode_exactly(data)[0]).removesuffix("\x1a")
