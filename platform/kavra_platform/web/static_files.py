"""Collects and compresses the static files at each start, in place of `collectstatic`."""

import gzip
import hashlib
import shutil
import tempfile
from contextlib import suppress
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import find, get_finder

# Of the several hundred that its package holds.
EDITOR_FILES = ("ace.js", "mode-python.js", "ext-language_tools.js", "css/ace.css", "css/main-*")
EDITOR = "django_ace/ace"


def _files() -> dict[str, bytes]:
    own = get_finder("django.contrib.staticfiles.finders.FileSystemFinder").list([])
    paths = {str(Path(getattr(at, "prefix", None) or "", name)): at.path(name) for name, at in own}
    editor = Path(str(find(EDITOR)))
    for path in chain.from_iterable(map(editor.glob, EDITOR_FILES)):
        paths[str(EDITOR / path.relative_to(editor))] = str(path)
    return {name: Path(path).read_bytes() for name, path in sorted(paths.items())}


def gathered_static_files() -> Path:
    files = _files()
    digest = hashlib.sha256(repr(list(files)).encode() + b"".join(files.values())).hexdigest()
    folder: Path = settings.KAVRA_HOME / "static" / digest[:16]
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        made = Path(tempfile.mkdtemp(dir=folder.parent))
        for name, data in files.items():
            (made / name).parent.mkdir(parents=True, exist_ok=True)
            (made / name).write_bytes(data)
            (made / f"{name}.gz").write_bytes(gzip.compress(data))
        # Moved into place whole. If another process was quicker, its folder holds the same.
        with suppress(OSError):
            made.rename(folder)
        shutil.rmtree(made, ignore_errors=True)
    return folder
