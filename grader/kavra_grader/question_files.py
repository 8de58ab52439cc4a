"""The `files` and `private_files` of a question whose answer is a program."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator
from pydantic.json_schema import SkipJsonSchema

from kavra_sandbox import File

from .question import INTERNAL_FIELD, Spec

MAX_FILES = 100
Paths = Annotated[tuple[Annotated[str, Field(pattern=r"\S")], ...], Field(max_length=MAX_FILES)]
# Takes a file's SHA-256, and returns its content.
FileReader = Callable[[str], bytes]


@dataclass(frozen=True)
class FileInfo:
    """What a question stores about a file. The hash makes a changed file a changed question."""

    name: str
    sha256: str
    size: int
    private: bool


def _no_reader(sha256: str) -> bytes:
    raise FileNotFoundError("the question was loaded without its files")


class QuestionFiles(Spec):
    files: Paths = ()
    private_files: Paths = ()

    # Loading a lesson fills this in. It includes the public files of the question's library.
    file_infos: SkipJsonSchema[tuple[FileInfo, ...]] = Field(
        (), alias="_files", title=INTERNAL_FIELD
    )
    _read_file: FileReader | None = PrivateAttr(None)

    @field_validator("file_infos", mode="before")
    @classmethod
    def _only_when_stored(cls, value: Any, info: ValidationInfo) -> Any:
        if not (info.context or {}).get("stored"):
            raise ValueError("this key is Kavra's own; write `files` or `private_files`")
        return value

    def with_files(self, infos: tuple[FileInfo, ...], read: FileReader) -> Self:
        """Returns a copy that has these files, and gets their content from `read`."""
        if not infos:
            return self
        copy = self.model_copy(update={"file_infos": infos})
        copy._read_file = read
        return copy

    def with_files_of(self, other: "QuestionFiles") -> Self:
        return self.with_files(other.file_infos, other._read_file or _no_reader)

    def public_file_infos(self) -> tuple[FileInfo, ...]:
        return tuple(info for info in self.file_infos if not info.private)

    def public_files(self) -> tuple[File, ...]:
        """The files that an answer can read and a learner can download."""
        return tuple(map(self._file, self.public_file_infos()))

    def all_files(self) -> tuple[File, ...]:
        """The files that `setup` and `check` can read. Never give these to an answer's job."""
        return tuple(map(self._file, self.file_infos))

    def inlined_files(self) -> dict[str, Any]:
        """The JSON key that is stored with the question, if it has files."""
        return {"_files": list(map(asdict, self.file_infos))} if self.file_infos else {}

    def _file(self, info: FileInfo) -> File:
        read = partial(self._read_file or _no_reader, info.sha256)
        return File(info.name, info.sha256, info.size, read)
