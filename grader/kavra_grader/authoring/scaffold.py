"""Writes a new course or lesson from the templates. It never overwrites a file."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from textwrap import indent

from ..files.course import read_course
from ..files.folder import SUFFIXES, is_outline, yaml_files
from ..question_types import example_of, question_types
from .json_schema import FILE_NAME, schema_text
from .listing import list_lesson
from .naming import first_free, id_from, title_from

FIRST_LESSON = "first-lesson"


class ScaffoldError(Exception):
    pass


@dataclass(frozen=True)
class Scaffold:
    files: list[Path]
    target: Path
    """The path to pass to `preview`, `check` and `sync`."""
    note: str = ""


def _write(path: Path, template: str, **values: str) -> None:
    text = files(__package__).joinpath("templates", template).read_text(encoding="utf-8")
    values["schema"] = FILE_NAME
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(re.sub(r"<<(\w+)>>", lambda found: values[found[1]], text))


def _title(name: str) -> str:
    title = title_from(name)
    return title if re.fullmatch(r"[\w ]+", title) else json.dumps(title, ensure_ascii=False)


def _write_schema(folder: Path) -> list[Path]:
    with suppress(FileExistsError), (folder / FILE_NAME).open("x", encoding="utf-8") as file:
        file.write(schema_text())
        return [folder / FILE_NAME]
    return []


def _examples(prefix: str) -> str:
    """One question of each type: first a choice, which is the simplest, and programs last."""
    types = question_types()
    names = sorted(types, key=lambda name: (name != "choice", types[name].needs_sandbox))
    return "\n".join(
        f"  - id: {prefix}-q{number}\n{indent(example_of(name), '    ')}"
        for number, name in enumerate(names, 1)
    )


def _write_lesson(path: Path) -> str:
    """Writes the lesson and returns its id. No id in it clashes with another in the folder."""
    if path.exists() or path.is_symlink():
        raise ScaffoldError(f"{path} exists already; choose another name.")
    others = read_course(path.parent).lessons
    lessons = {lesson.id for lesson in others}
    questions = {question for lesson in others for question in lesson.question_ids}
    name = first_free(id_from(path.stem, "lesson"), lessons.__contains__)
    prefix = first_free(name, lambda start: any(q.startswith(f"{start}-q") for q in questions))
    _write(path, "lesson.yaml", id=name, title=_title(path.stem), questions=_examples(prefix))
    return name


def new_lesson(path: Path) -> Scaffold:
    if path.is_dir():
        raise ScaffoldError(
            f"{path} is a folder; name the new file, such as {path / 'shapes.yaml'}."
        )
    if path.suffix.lower() not in SUFFIXES:
        path = path.with_name(f"{path.name}.yaml")
    if is_outline(path) or path.name.startswith("."):
        raise ScaffoldError(
            f"A lesson cannot be called {path.name}. For a course, name its folder."
        )
    name = _write_lesson(path)
    made = [path, *_write_schema(path.parent)]
    outline = next(filter(is_outline, yaml_files(path.parent)), None)
    if not outline:
        return Scaffold(made, path)
    document = read_course(path.parent).document
    if document and list_lesson(document, name):
        return Scaffold(made, path.parent, f"Listed `{name}` in {outline}.")
    return Scaffold(
        made, path.parent, f"Now add `{name}` to the `lessons` of a section in {outline}."
    )


def new_course(folder: Path) -> Scaffold:
    if folder.suffix.lower() in SUFFIXES or folder.is_file():
        raise ScaffoldError(
            f"A course is a folder, and {folder} names a file; choose another name."
        )
    if outline := next(filter(is_outline, yaml_files(folder)), None):
        raise ScaffoldError(f"{outline} exists already; add to it with `new lesson`.")
    name, outline = folder.resolve().name, folder / "course.yaml"
    first = folder / f"{FIRST_LESSON}.yaml"
    listed = _write_lesson(first)
    _write(outline, "course.yaml", id=id_from(name, "course"), title=_title(name), lesson=listed)
    return Scaffold([outline, first, *_write_schema(folder)], folder)
