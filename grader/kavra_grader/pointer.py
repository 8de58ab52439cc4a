"""A pointer: the line of a wrong program on which its fault lies, and the kind of that fault."""

from dataclasses import dataclass
from enum import StrEnum

from .result import Feedback, GradeResult
from .translation import gettext

# How long a search may take where a learner waits for it, and where nobody does.
SEARCH_SECONDS, UNHURRIED_SECONDS = 0.75, 2


class Fault(StrEnum):
    AXIS = "axis"
    SHAPE = "shape"
    OPERATOR = "operator"
    CONDITION = "condition"
    CONSTANT = "constant"
    INDEX = "index"
    VARIABLE = "variable"
    FUNCTION = "function"
    ARGUMENTS = "arguments"
    BRACKETS = "brackets"
    TYPE = "type"
    IN_PLACE = "in-place"
    MISSING_STEP = "missing-step"
    EXTRA_STEP = "extra-step"
    LOST_RESULT = "lost-result"
    POSITION = "position"
    VALUE = "value"
    ERROR = "error"


# A learner is told one of these and a line number, and nothing else that a search has seen.
ADVICE = {
    Fault.AXIS: gettext("look at the axis that you work along, and at whether it must be kept."),
    Fault.SHAPE: gettext("look at the shapes. Are the axes arranged as the next step needs them?"),
    Fault.OPERATOR: gettext("look at the operators and the signs."),
    Fault.CONDITION: gettext("look at the condition. Does it hold in just the cases you mean?"),
    Fault.CONSTANT: gettext("look at the fixed values, and compare them with the task."),
    Fault.INDEX: gettext("look at the indices and ranges. Which entries do they take?"),
    Fault.VARIABLE: gettext("look at the names. Is each the one that you mean?"),
    Fault.FUNCTION: gettext("look at the function or method. Does it do what you need here?"),
    Fault.ARGUMENTS: gettext("look at how the call is written, and at its arguments."),
    Fault.BRACKETS: gettext("look at the brackets, and at what is worked out first."),
    Fault.TYPE: gettext("look at the type of the value. Is it the type that you need?"),
    Fault.IN_PLACE: gettext("an array or a list changes in place, but its old values are needed."),
    Fault.MISSING_STEP: gettext("a step is missing, on this line or next to it."),
    Fault.EXTRA_STEP: gettext("this line does a step that does not belong here."),
    Fault.LOST_RESULT: gettext("follow this line's result. Does it get to where it is needed?"),
    Fault.POSITION: gettext("look at the indentation and the order. When should this line run?"),
    Fault.VALUE: gettext("what this line starts from is right, but what it makes of that is not."),
    Fault.ERROR: gettext("your program raises an error here."),
}
AT_LINE = gettext("**Line {line}:** {advice}")


@dataclass(frozen=True)
class Pointer:
    line: int
    fault: Fault
    repair: str = ""
    """The edit that mends the program, such as `* → @`. It may quote the solution, so it is only
    for staff."""

    @property
    def is_specific(self) -> bool:
        """Whether answers with the same repair are likely to have the same fault."""
        return self.repair not in ("", "… → …")

    def added_to(self, result: GradeResult) -> GradeResult:
        """Returns the result with the line and the advice. Its score and verdict stay."""
        feedback = list(result.feedback)
        # On the line that raised, these two say less than the error does.
        if self.fault not in (Fault.ERROR, Fault.VALUE) or self.line != result.line:
            message = AT_LINE.format(line=self.line, advice=ADVICE[self.fault])
            feedback.append(Feedback(code="pointer", message=message))
        return result.model_copy(update={"line": self.line, "feedback": tuple(feedback)})
