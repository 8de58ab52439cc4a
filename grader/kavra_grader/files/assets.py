"""The files that a lesson refers to, which must lie within its folder."""

import posixpath
import re
import unicodedata
from pathlib import Path

from .validation import suggestion


class Unusable(Exception):
    """Its message completes a sentence that starts with the file's name."""


class Misplaced(Unusable):
    """Copying the file into the lesson's folder would mend it."""


def inner_name(name: str) -> str:
    if re.match(r"/|\\|[A-Za-z]:", name):
        raise Misplaced("has an absolute path")
    if "\\" in name:
        raise Unusable("has a backslash in its path; write / between folders")
    name = posixpath.normpath(name)
    if name.partition("/")[0] == "..":
        raise Misplaced("is outside the lesson's folder")
    # An upload leaves these out, so what passes here would fail there.
    if re.search(r"(^|/)(\.|__MACOSX/)", name):
        raise Misplaced("has a hidden folder or name in its path")
    return name


def is_remote(address: str) -> bool:
    return bool(re.match(r"//|[A-Za-z][A-Za-z0-9+.-]+:", address))


def find_asset(folder: Path, name: str) -> Path:
    """By the same rule on every system: case matters, and how a letter is composed does not."""
    path = folder
    for part in unicodedata.normalize("NFC", name).split("/"):
        entries = path.iterdir() if path.is_dir() else ()
        known = {unicodedata.normalize("NFC", entry.name): entry for entry in entries}
        if part not in known:
            mend = suggestion(part, known)
            raise Unusable(f"is missing{mend}") if mend else Misplaced("is missing")
        path = known[part]
        if not path.resolve().is_relative_to(folder.resolve()):
            raise Misplaced("is outside the lesson's folder, through a link")
    if not path.is_file():
        raise Misplaced("is not a file")
    return path


def read_asset(folder: Path, name: str, megabytes: int) -> bytes:
    try:
        with find_asset(folder, name).open("rb") as file:
            data = file.read(megabytes * 2**20 + 1)
    except (OSError, RuntimeError) as error:
        raise Unusable(f"cannot be read: {getattr(error, 'strerror', 'a loop')}") from None
    if len(data) > megabytes * 2**20:
        raise Unusable(f"is over the limit of {megabytes} MB; make it smaller")
    return data


def worded(fault: Unusable, example: str) -> str:
    copy = f"; copy it into the lesson's folder and give its path from there, such as {example}"
    return f"{fault}{copy if isinstance(fault, Misplaced) else ''}"
