"""Says what may be told of an answer's failures on hidden inputs, which is never a value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce

from ...result import Feedback
from ...translation import gettext
from .spec import Test

FIXED_RESULT = gettext(
    "Your program is right for the given inputs, but gives the same result for others. Compute "
    "the result from the inputs, without fixing their values or sizes."
)
RAISES_ON_OTHERS = gettext(
    "Your program is right for the given inputs, but raises an error on others that the task "
    "allows."
)
WRONG_ON_OTHERS = gettext(
    "Your program is right for the given inputs, but not for others that the task allows. Think "
    "of other values, other sizes and special cases."
)
NOT_PASSED = gettext("Not passed among the hidden tests: {names}.")
RAISED = gettext("Your program raises an error in these hidden tests: {names}.")
JOINED = gettext("{first}; {second}")


@dataclass
class HiddenFailures:
    _raised: dict[int | None, bool] = field(default_factory=dict)
    """For each test that failed, and None for the output: whether it raised in any draw."""
    _is_fixed: bool = True

    def add(self, test: int | None, *, raised: bool, repeats_given: bool) -> None:
        self._raised[test] = raised or self._raised.get(test, False)
        self._is_fixed &= repeats_given

    def summary(self) -> Feedback:
        """For an answer that passes all that is shown."""
        message = RAISES_ON_OTHERS if all(self._raised.values()) else WRONG_ON_OTHERS
        return Feedback(code="hidden-inputs", message=FIXED_RESULT if self._is_fixed else message)

    def of_tests(self, tests: Sequence[Test]) -> Iterator[Feedback]:
        """Names the failed tests. Not the error's type, in which a program could spell an input."""
        for raised, sentence in ((True, RAISED), (False, NOT_PASSED)):
            if names := [t.name for at, t in enumerate(tests) if self._raised.get(at) is raised]:
                listed = reduce(lambda a, b: JOINED.format(first=a, second=b), names)
                yield Feedback(code="hidden-test", message=sentence.format(names=listed))
