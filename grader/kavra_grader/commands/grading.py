"""`kavra grade`."""

import json
import re
from pathlib import Path
from textwrap import indent
from typing import Any, BinaryIO

import click

from ..grading import Options, grade_in_lesson
from ..result import GradeResult
from ..translation import language_code
from .batch import grade_line, lines_in
from .common import lesson_with_question, open_context

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _for_people(result: GradeResult, language: str) -> str:
    score = "" if result.score is None else f" ({result.score:.0%})"
    lines = [f"{result.verdict}{score}" + (f": {result.mistake}" if result.mistake else "")]
    lines += [f"- {item.message.get(language)}" for item in result.feedback]
    for tried in result.checks:
        lines.append(f"[{'pass' if tried.passed else 'FAIL'}] {tried.name.get(language)}")
        if not tried.passed:
            details = [f"{name} = {value}" for name, value in tried.inputs.items()]
            details += [f"{tried.run}\n{tried.call}"] if tried.run else []
            sides = {"expected": tried.expected, "got": tried.actual}
            details += [f"{side}:\n{indent(text, '  ')}" for side, text in sides.items() if text]
            lines += [indent(detail.rstrip(), "    ") for detail in details]
    streams = {"stdout": result.stdout, "stderr": result.stderr}
    lines += [f"\n{name}:\n{text.rstrip()}" for name, text in streams.items() if text]
    # A program's output must not steer the terminal.
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], "\n".join(lines))


def _read_answer(file: BinaryIO, *, is_program: bool) -> Any:
    try:
        data = file.read()
        return data.decode(json.detect_encoding(data)) if is_program else json.loads(data)
    except UnicodeDecodeError:
        raise click.ClickException("The answer is not UTF-8; save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        message = f'This question takes its answer as JSON, such as ["inf"]: {error}'
        raise click.ClickException(message) from None


@click.command()
@click.argument("lesson_file", metavar="LESSON", type=click.Path(exists=True, path_type=Path))
@click.argument("file", type=click.File("rb"))
@click.option("--question", metavar="ID", help="FILE is one answer to this question.")
@click.option("--batch", is_flag=True, help="FILE is JSON Lines of question and answer.")
@click.option("--language", help="Of answers and feedback. The lesson's own by default.")
@click.option("--variant", type=int, default=0, help="Of a question with `params`. 0 by default.")
@click.option("--no-pointer", is_flag=True, help="Do not search for a program's faulty line.")
def grade(
    lesson_file: Path,
    file: BinaryIO,
    question: str | None,
    batch: bool,
    language: str | None,
    variant: int,
    no_pointer: bool,
) -> None:
    """Grade answers to a lesson. A program is given as it is, other answers as JSON."""
    if bool(question) == batch:
        raise click.UsageError("Give either --question ID or --batch.")
    lesson = lesson_with_question(lesson_file, question)
    language = language_code(language or lesson.language)
    with open_context() as context:
        if question:
            answer = _read_answer(file, is_program=lesson.questions[question].needs_sandbox)
            options = Options(variant=variant, pointer=not no_pointer)
            result = grade_in_lesson(lesson, question, answer, language, context, options)
            click.echo(_for_people(result, language))
            return
        for line in lines_in(file):
            click.echo(grade_line(lesson, line, language, context, pointer=not no_pointer))
