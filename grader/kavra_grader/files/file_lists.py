"""Finds and checks the files that questions list under `files` and `private_files`."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..program import ProgramSpec
from ..question import KeyPath
from ..question_files import FileInfo
from .assets import (
    MisplacedAsset,
    UnusableReference,
    find_asset,
    is_remote,
    read_asset,
    relative_name,
    with_advice,
)
from .document import Document
from .folder import SUFFIXES, entries

KEYS = ("files", "private_files")
MAX_QUESTION_MB = 50
MAX_COURSE_MB = 200
Fault = tuple[KeyPath, str]


def file_name(written: str) -> str:
    """Returns the path at which a program finds the file. Raises UnusableReference."""
    if is_remote(written):
        raise MisplacedAsset("is remote")
    if not written.isprintable():
        raise UnusableReference("has a character in its path that cannot be shown; rename it")
    name = unicodedata.normalize("NFC", relative_name(written))
    if "/" not in name and name.lower().endswith(SUFFIXES):
        raise UnusableReference("counts as a lesson file; if it is data, move it into a folder")
    return name


@dataclass
class DiskFiles:
    """Reads files by their SHA-256. It is a class, not a closure, so that a question pickles."""

    paths: dict[str, Path] = field(default_factory=dict)

    def __call__(self, sha256: str) -> bytes:
        content = self.paths[sha256].read_bytes()
        if hashlib.sha256(content).hexdigest() != sha256:
            raise OSError(f"{self.paths[sha256]} has changed since its lesson was loaded")
        return content


class FileFinder:
    """Finds the files of one course's questions, and hashes each file once."""

    def __init__(self) -> None:
        self.reader = DiskFiles()
        self._known: dict[str, tuple[str, int]] = {}
        self._course_room = MAX_COURSE_MB * 2**20
        # For each name: whether its first use is private, and the id of that question.
        self._first_uses: dict[str, tuple[bool, str]] = {}

    def find(
        self, question: ProgramSpec, folder: Path, inherited: Iterable[FileInfo]
    ) -> tuple[tuple[FileInfo, ...], list[Fault]]:
        """Returns the question's files, after the `inherited` ones, and the author's errors."""
        found = {info.name: info for info in inherited}
        faults = list(self._note_data(question))
        room = MAX_QUESTION_MB * 2**20 - sum(info.size for info in found.values())
        if room < 0:
            limit = f"the limit of {MAX_QUESTION_MB} MB for a question"
            return (), [(("uses",), f"the files of the exercises that it uses are over {limit}")]
        for key in KEYS:
            private = key == "private_files"
            for index, written in enumerate(getattr(question, key)):
                try:
                    name = file_name(written)
                    self._note_use(name, private, question.id)
                    if name not in found:
                        info = FileInfo(name, *self._measure(folder, name, room), private)
                        _refuse_public_copy(info, found.values())
                        found[name] = info
                        room -= info.size
                except UnusableReference as fault:
                    message = f"the file `{written[:120]}` {with_advice(fault, 'data/train.csv')}"
                    faults.append(((key, index), message))
        return tuple(found.values()), faults

    def _note_data(self, question: ProgramSpec) -> Iterator[Fault]:
        """Notes the files under `data` as public, since an answer is given their values."""
        for variable, written in question.data_paths().items():
            try:
                name = file_name(written)
            except UnusableReference:
                # Reading the data reports it.
                continue
            try:
                self._note_use(name, False, question.id)
            except UnusableReference as fault:
                yield ("data", variable), f"the file `{written[:120]}` {fault}"

    def _note_use(self, name: str, private: bool, question: str) -> None:
        was_private, first = self._first_uses.setdefault(name, (private, question))
        if was_private == private:
            return
        if first == question:
            raise UnusableReference("is both given to learners and private; list it only once")
        hidden_in, shown_in = (question, first) if private else (first, question)
        raise UnusableReference(
            f"is private in `{hidden_in}`, but `{shown_in}` gives it to learners; "
            "if that is meant, give one of them a copy under another name"
        )

    def _measure(self, folder: Path, name: str, room: int) -> tuple[str, int]:
        """Returns the file's hash and size. A file that is too large is not read."""
        if name in self._known:
            _refuse_over(self._known[name][1], room, "question", MAX_QUESTION_MB)
            return self._known[name]
        try:
            path = find_asset(folder, name)
            size = path.stat().st_size
            _refuse_over(size, room, "question", MAX_QUESTION_MB)
            _refuse_over(size, self._course_room, "course", MAX_COURSE_MB)
            with path.open("rb") as file:
                sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        except (OSError, RuntimeError) as error:
            raise UnusableReference(
                f"cannot be read: {getattr(error, 'strerror', 'a loop')}"
            ) from None
        self._course_room -= size
        self.reader.paths[sha256] = path.absolute()
        return self._known.setdefault(name, (sha256, size))


def _refuse_over(size: int, room: int, whose: str, megabytes: int) -> None:
    if size > room:
        raise UnusableReference(
            f"takes the {whose}'s files over the limit of {megabytes} MB; "
            "use fewer rows, a smaller dtype, or a compressed .npz"
        )


def _refuse_public_copy(info: FileInfo, others: Iterable[FileInfo]) -> None:
    for other in others if info.private else ():
        if not other.private and other.sha256 == info.sha256:
            raise UnusableReference(
                f"is private, but learners get the same content as `{other.name}`"
            )


def listed_files(documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
    """Yields each readable file that the lessons' questions list, once, with its content."""
    seen: set[str] = set()
    for document in documents:
        steps = (step for _, step in entries(document.data, "steps"))
        for _, written in (entry for step in steps for key in KEYS for entry in entries(step, key)):
            with suppress(UnusableReference):
                if (name := file_name(str(written))) not in seen:
                    seen.add(name)
                    yield name, read_asset(document.path.parent, name, MAX_QUESTION_MB)
