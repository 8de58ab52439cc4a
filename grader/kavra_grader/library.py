"""The learner's library: the earlier exercises whose functions a question uses."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .question import QuestionSpec


@dataclass(frozen=True)
class Part:
    """One earlier exercise, which runs as a module before the answer."""

    question: str
    lesson: str
    provides: tuple[str, ...]
    uses: tuple[str, ...]
    program: str
    data: tuple[tuple[str, str], ...] = ()
    """Each ready-made name, with its JSON."""


def as_script(question: "QuestionSpec[Any]", program: str) -> str:
    """One file that prints what the answer `program` prints. Every program must parse."""
    # Here, since it needs Part.
    from .script.assembly import assemble

    answer = Part(question.id, "", (), question.functions_used(), program, question.data_given())
    return assemble([*question.parts_in_use(), answer])
