"""The code question, whose answer is a Python program."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...cleaning import clean
from ...context import GradingContext
from ...pointer import Pointer
from ...question import WRONG_FORM, Finding, FormData, InvalidAnswer
from ...question_files import FileInfo
from ...result import GradeResult, Verdict, as_block
from ...translation import gettext
from .author_checks import findings, passing_mistakes
from .forbid import first_breach
from .judge import judge, run_shown_tests, run_ungraded
from .mistakes import derive
from .pictures import with_pictures
from .placeholders import with_placeholder_feedback
from .playground_run import play, playground_findings
from .pointers import find_pointer
from .reference import authors_mistakes
from .source_advice import with_source_advice
from .spec import CodeSpec

A_PROGRAM = gettext("a program, as a string")
EMPTY = gettext("Write a program first.")
SEARCHED = (Verdict.WRONG, Verdict.PARTIAL, Verdict.ERROR, Verdict.TIMEOUT)
EXPLAINED = ("unfilled", "forbidden", "not-provided")


@dataclass(frozen=True)
class ShownTest:
    name: str
    run: str
    call: str
    raises: str

    @property
    def source(self) -> str:
        return f"{self.run}\n{self.call}".lstrip()


@dataclass(frozen=True)
class ShownCode:
    starter: str
    program: str
    files: tuple[FileInfo, ...]
    forbid: tuple[str, ...]
    tests: tuple[ShownTest, ...]
    """The shown tests that run statements or expect an exception."""


class CodeQuestion(CodeSpec):
    needs_sandbox = True
    code_keys = frozenset(
        ["solution", "starter", "vary", "setup", "run", "call", "check", "replace", "program"]
    )
    data_keys = frozenset(["expected", "compare"])

    def present(self, language: str, seed: str, answer: str | None = None) -> ShownCode:
        starter = self.starter.get(language)
        tests = tuple(
            ShownTest(
                test.name.get(language), test.run.strip(), test.call.strip(), test.raises or ""
            )
            for test in self.tests
            if not test.hidden and (test.run or test.raises)
        )
        return ShownCode(starter, answer or starter, self.public_file_infos(), self.forbid, tests)

    def read_form(self, form: FormData, language: str) -> str:
        # Browsers send a textarea's line ends as CRLF.
        return "".join(form.get("program", ())).replace("\r\n", "\n")

    def parse(self, raw: object, language: str) -> str:
        if not isinstance(raw, str):
            raise InvalidAnswer(WRONG_FORM.format(form=A_PROGRAM))
        if not any(map(clean, raw.split())):
            raise InvalidAnswer(EMPTY)
        if breach := first_breach(self, raw):
            raise InvalidAnswer(breach.message(), code="forbidden", line=breach.line)
        return raw

    def right_answer(self) -> str:
        return self.solution

    def known_mistakes(self) -> list[tuple[str, str]]:
        return [(m.id, m.program) for m in authors_mistakes(self) + derive(self.solution)]

    def describe(self, answer: str, language: str) -> str:
        return as_block(answer, "python")

    def grade(self, answer: str, language: str, context: GradingContext) -> GradeResult:
        result = with_pictures(judge(self, answer, context), self, answer, context)
        result = with_source_advice(result, self.solution, answer)
        return with_placeholder_feedback(result, self.starter, answer)

    def run(self, answer: str, context: GradingContext) -> GradeResult:
        result = with_pictures(run_ungraded(self, answer, context), self, answer, context)
        result = with_source_advice(result, self.solution, answer)
        return with_placeholder_feedback(result, self.starter, answer)

    def run_shown_tests(self, answer: str, context: GradingContext) -> GradeResult:
        # With nothing hidden, the expected values are the whole key.
        if not self.vary and not any(test.hidden for test in self.tests):
            return self.run(answer, context)
        return with_pictures(run_shown_tests(self, answer, context), self, answer, context)

    def play(self, values: Mapping[str, object], context: GradingContext) -> GradeResult:
        return play(self, values, context)

    def may_point(self, result: GradeResult) -> bool:
        # With these, the result already says where to look.
        is_explained = result.origin or any(item.code in EXPLAINED for item in result.feedback)
        return result.verdict in SEARCHED and not is_explained

    def point(
        self, answer: str, result: GradeResult, context: GradingContext, seconds: float
    ) -> Pointer | None:
        return find_pointer(self, answer, result, context, seconds)

    def prove(self, context: GradingContext) -> set[str]:
        return passing_mistakes(self, context)

    def check(self, context: GradingContext) -> Iterator[Finding]:
        yield from findings(self, context)
        yield from playground_findings(self, context)
