"""The files that a lesson refers to, which must lie within its folder."""

import posixpath
import re
import unicodedata
from pathlib import Path

from .validation import suggestion


class UnusableReference(Exception):
    """A file or function that a lesson names cannot be used.

    The message continues after its name.
    """


class MisplacedAsset(UnusableReference):
    """The file must be copied into the lesson's folder."""


def relative_name(name: str) -> str:
    if re.match(r"/|\\|[A-Za-z]:", name):
        raise MisplacedAsset("has an absolute path")
    if "\\" in name:
        raise UnusableReference("has a backslash in its path; write / between folders")
    name = posixpath.normpath(name)
    if name.partition("/")[0] == "..":
        raise MisplacedAsset("is outside the lesson's folder")
    # An upload skips hidden files, so the lesson would load here and fail there.
    if re.search(r"(^|/)(\.|__MACOSX/)", name):
        raise MisplacedAsset("has a hidden folder or name in its path")
    return name


def is_remote(address: str) -> bool:
    return bool(re.match(r"//|[A-Za-z][A-Za-z0-9+.-]+:", address))


def find_asset(folder: Path, name: str) -> Path:
    """Finds a file by the same rule on every system.

    Case matters, and Unicode normalisation does not.
    """
    path = folder
    for part in unicodedata.normalize("NFC", name).split("/"):
        entries = path.iterdir() if path.is_dir() else ()
        known = {unicodedata.normalize("NFC", entry.name): entry for entry in entries}
        if part not in known:
            advice = suggestion(part, known)
            raise (
                UnusableReference(f"is missing{advice}") if advice else MisplacedAsset("is missing")
            )
        path = known[part]
        if not path.resolve().is_relative_to(folder.resolve()):
            raise MisplacedAsset("is outside the lesson's folder, through a link")
    if not path.is_file():
        raise MisplacedAsset("is not a file")
    return path


def read_asset(folder: Path, name: str, megabytes: int) -> bytes:
    try:
        with find_asset(folder, name).open("rb") as file:
            data = file.read(megabytes * 2**20 + 1)
    except (OSError, RuntimeError) as error:
        raise UnusableReference(f"cannot be read: {getattr(error, 'strerror', 'a loop')}") from None
    if len(data) > megabytes * 2**20:
        raise UnusableReference(f"is over the limit of {megabytes} MB; make it smaller")
    return data


def with_advice(fault: UnusableReference, example: str) -> str:
    copy = f"; copy it into the lesson's folder and give its path from there, such as {example}"
    return f"{fault}{copy if isinstance(fault, MisplacedAsset) else ''}"
