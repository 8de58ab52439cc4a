"""Unpacks an uploaded zip, which is untrusted."""

import io
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from pathlib import Path

import charset_normalizer

from .folder import is_outline, yaml_files
from .problems import LessonError, Problem

MAX_ENTRIES = 2000
# A course's 200 MB of question files, and room for its lessons and images.
MAX_UNPACKED = 250 * 2**20
MAX_FOLDERS = 20
ENCRYPTED, UTF8_NAME = 0x1, 0x800
# macOS writes UTF-8 without saying so, and Turkish Windows its console's code page.
NAME_ENCODINGS = ["utf_8", "cp857"]
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


def _refusal(path: Path, message: str) -> LessonError:
    return LessonError([Problem(path, 1, 1, message)])


def _open(data: bytes) -> zipfile.ZipFile:
    """Opens the zip with the encoding that its names are in."""
    with zipfile.ZipFile(io.BytesIO(data), metadata_encoding="latin-1") as archive:
        names = [
            each.orig_filename for each in archive.infolist() if not each.flag_bits & UTF8_NAME
        ]
    raw = "\n".join(names).encode("latin-1")
    found = charset_normalizer.from_bytes(raw, cp_isolation=NAME_ENCODINGS, threshold=1.0).best()
    return zipfile.ZipFile(io.BytesIO(data), metadata_encoding=found.encoding if found else None)


def _target(entry: zipfile.ZipInfo, folder: Path) -> Path | None:
    """Returns the entry's safe path, or None for a folder and for hidden system files."""
    name = unicodedata.normalize("NFC", entry.orig_filename).replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts or re.search(r"(^|/)[A-Za-z]:|\0", name):
        raise _refusal(folder, f"`{name}` leads out of the zip's folder; zip the folder again")
    if not parts or any(part.startswith(".") or part == "__MACOSX" for part in parts):
        return None
    if len(parts) > MAX_FOLDERS:
        raise _refusal(folder, f"`{name[:80]}` is over the limit of {MAX_FOLDERS} folders deep")
    target = folder.joinpath(*parts)
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise _refusal(target, "this is a link; put the file itself in the zip")
    if entry.flag_bits & ENCRYPTED:
        raise _refusal(target, "the zip is encrypted; make it again without a password")
    # The other methods unpack a whole block at once, however large it turns out.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _refusal(target, "this kind of compression is not read; zip it with Deflate")
    return None if name.endswith("/") else target


def _write(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, target.open("xb") as file:
            shutil.copyfileobj(source, file)
    except (FileExistsError, NotADirectoryError):
        raise _refusal(target, "this name stands twice in the zip") from None
    except OSError as error:
        raise _refusal(target, f"cannot be unpacked: {error.strerror}") from None
    except DAMAGED:
        raise _refusal(target, "the zip is damaged here; make it again") from None


def _find_course_or_lesson(folder: Path) -> Path:
    top = folder
    while len(entries := list(top.iterdir())) == 1 and entries[0].is_dir():
        top = entries[0]
    files = yaml_files(top)
    if any(map(is_outline, files)):
        return top
    if len(files) == 1:
        return files[0]
    found = f"{len(files)} lesson files but no course.yaml" if files else "no course.yaml"
    raise _refusal(top, f"the zip has {found} at its top; zip one course folder, or one lesson")


def unpack(data: bytes, folder: Path) -> Path:
    """Gives the folder that holds course.yaml, or else the one lesson file. Raises LessonError."""
    try:
        archive = _open(data)
    except (*DAMAGED, OSError):
        raise _refusal(folder, "this is not a zip file, or it is damaged") from None
    with archive:
        entries = archive.infolist()
        if len(entries) > MAX_ENTRIES:
            raise _refusal(folder, f"the zip is over the limit of {MAX_ENTRIES} entries")
        files = [(entry, target) for entry in entries if (target := _target(entry, folder))]
        # zipfile never gives more of an entry than the size that it declares.
        if sum(entry.file_size for entry, _ in files) > MAX_UNPACKED:
            raise _refusal(folder, "the zip unpacks to more than the limit of 250 MB")
        for entry, target in files:
            _write(archive, entry, target)
    return _find_course_or_lesson(folder)
