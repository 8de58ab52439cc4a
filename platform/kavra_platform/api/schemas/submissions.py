from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, StrictInt, ValidationError, WrapValidator
from pydantic_core import PydanticCustomError

from kavra_grader import result as grader

from ...answering.outcome import Outcome
from ...submissions import models
from .common import Schema, localized
from .forms import Answer


def _with_one_error(value: Any, validate: Any) -> Any:
    """Gives one validation error, where Pydantic would give one for each type in the union."""
    try:
        return validate(value)
    except ValidationError:
        message = "Input should be an answer as the question's `form` describes it"
        raise PydanticCustomError("answer", message) from None


class NewSubmission(Schema):
    # A misspelt `mode` must not cost an attempt.
    model_config = ConfigDict(extra="forbid")

    answer: Annotated[Answer, WrapValidator(_with_one_error)]
    """As the question's `form` describes, and at most 64 KB."""
    mode: Literal["submit", "run"] = "submit"
    """A run is free and ungraded, and only for a program."""
    version: StrictInt | None = None
    """The question's, as you fetched it. If it has been edited since, the answer is refused."""


class Feedback(Schema):
    code: str
    message: str
    """Markdown."""


class Picture(Schema):
    """A figure that a program drew."""

    url: str
    """A `data:` URL of a PNG or JPEG file."""
    width: int
    height: int
    description: str
    """A text alternative, as plain text."""

    @classmethod
    def all_of(cls, pictures: tuple[grader.Picture, ...]) -> list[Self]:
        return [
            cls(url=p.url, width=p.width, height=p.height, description=localized(p.description))
            for p in pictures
        ]


class Check(Schema):
    """One thing that was tried on a program. A hidden one has only its name and `passed`."""

    name: str
    passed: bool | None
    """Null in a run, unless the call raised."""
    hidden: bool
    inputs: dict[str, str]
    run: str
    """The statements that ran before `call`."""
    call: str
    raises: str
    """The exception that `call` must raise, if any."""
    expected: str | None
    """Null in a run, and where more than one value is right."""
    actual: str | None
    pictures: list[Picture]
    expected_pictures: list[Picture]
    """Only for a figure that is wrong."""

    @classmethod
    def of(cls, check: grader.Check) -> Self:
        return cls(
            name=localized(check.name),
            passed=check.passed,
            hidden=check.hidden,
            inputs=check.inputs,
            run=check.run,
            call=check.call,
            raises=check.raises,
            expected=check.expected,
            actual=check.actual,
            pictures=Picture.all_of(check.pictures),
            expected_pictures=Picture.all_of(check.expected_pictures),
        )


class Result(Schema):
    verdict: Literal[
        "correct", "partial", "wrong", "error", "timeout", "memory", "output-limit", "invalid",
        "failed", "ran", "pending",
    ]  # fmt: skip
    """`ran` is a run that ended normally. `failed` is the site's fault, and uses no attempt.

    `pending` is a written answer. Staff mark it by hand, and the mark is in the gradebook.
    """
    score: float | None
    """From 0 to 1, before any late credit. Null where it counts for nothing."""
    mistake: str | None
    """The id of the known mistake that the answer behaves like."""
    feedback: list[Feedback]
    explanation: str | None
    """Markdown. For a right answer, unless answers are held back from you."""
    stdout: str
    stderr: str
    line: int | None
    """The faulty line of a program, from 1. Until a search finds that, the line that raised."""
    line_pending: bool
    """Whether the search is still going on. It adds a feedback with the code `pointer`."""
    checks: list[Check]
    pictures: list[Picture]
    """The figures that the program drew outside its tests."""

    @classmethod
    def of(cls, outcome: Outcome) -> Self | None:
        if not (result := outcome.result):
            return None
        return cls(
            verdict=result.verdict.value,
            score=result.score,
            mistake=result.mistake,
            feedback=[Feedback(code=f.code, message=localized(f.message)) for f in result.feedback],
            explanation=localized(outcome.explanation),
            stdout=result.stdout,
            stderr=result.stderr,
            line=result.line,
            line_pending=bool(outcome.pointer_url),
            checks=[Check.of(check) for check in result.checks],
            pictures=Picture.all_of(result.pictures),
        )


class Comment(Schema):
    """What staff wrote about an answer."""

    line: int | None
    text: str
    """Markdown."""
    at: datetime


class Submission(Schema):
    id: int
    course: str
    question: str
    mode: Literal["submit", "run", "review"]
    """`review` comes only from the site's Review page."""
    received_at: datetime
    attempts_left: int | None
    """At this question, now. Null where no limit is in force."""
    queue_place: int | None
    """From 1 while it waits, 0 while it runs, and null once it has a result."""
    result: Result | None
    """Null until it is graded."""
    comments: list[Comment]
    """Those that staff have released."""

    @classmethod
    def of(cls, submission: models.Submission, outcome: Outcome, *, is_new: bool = False) -> Self:
        comments = () if is_new else submission.comments.filter(released=True)
        return cls(
            id=submission.pk,
            course=submission.question.course.slug,
            question=submission.question.slug,
            mode=submission.mode,
            received_at=submission.received_at,
            attempts_left=outcome.attempts_left,
            queue_place=None if outcome.result else outcome.queue_position,
            result=Result.of(outcome),
            comments=[Comment(line=each.line, text=each.text, at=each.at) for each in comments],
        )
