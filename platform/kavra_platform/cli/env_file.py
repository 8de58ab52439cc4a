"""The .env file beside `run` and the compose file. Needs no Django settings."""

import io
import os
import re
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values
from dotenv.parser import parse_stream

from ..core.setting_names import PREFIX, refuse_typos

SERVE_OPTIONS = {"KAVRA_ADDRESS": "--host", "KAVRA_PORT": "--port"}


def read(path: Path) -> dict[str, str]:
    """Raises OSError, or ImproperlyConfigured, also for a misspelt name."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise ImproperlyConfigured(".env is not in UTF-8. Save it in that encoding.") from None
    for entry in parse_stream(io.StringIO(text)):
        if entry.error:
            source = entry.original.string
            line = entry.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise ImproperlyConfigured(f"Line {line} of .env must look like NAME=value.")
    values = dotenv_values(stream=io.StringIO(text))
    try:
        refuse_typos(values)
    except ImproperlyConfigured as error:
        raise ImproperlyConfigured(f"In .env, {error}") from None
    return {name: value for name, value in values.items() if value is not None}


def unused_by_compose(project: Path) -> list[str]:
    """The KAVRA_* names in .env that no compose file passes on. Raises ImproperlyConfigured."""
    if not (path := project / ".env").is_file():
        return []
    files = "\n".join(file.read_text(encoding="utf-8") for file in project.glob("*compose*.y*ml"))
    passed = re.findall(r"\$\{?(\w+)|^[ -]*(\w+):? *$", files, re.MULTILINE)
    used = {name for names in passed for name in names}
    return [name for name in read(path) if name.upper().startswith(PREFIX) and name not in used]


def with_address(arguments: list[str]) -> list[str]:
    """For `serve`, adds the address and port that compose would use. Flags come later, and win."""
    if arguments[:1] == ["serve"]:
        arguments = arguments[1:]
    elif arguments and not arguments[0].startswith(tuple(SERVE_OPTIONS.values())):
        return arguments
    given = ((flag, os.environ.get(name)) for name, flag in SERVE_OPTIONS.items())
    return ["serve", *(f"{flag}={value}" for flag, value in given if value), *arguments]


def main(path: str, program: str, *arguments: str) -> None:
    """Runs `program` with the file's variables. Those that are set already win."""
    try:
        os.environ.update(read(Path(path)) | os.environ)
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Error: {error}")
    os.execv(program, [program, *with_address(list(arguments))])


if __name__ == "__main__":
    main(*sys.argv[1:])
