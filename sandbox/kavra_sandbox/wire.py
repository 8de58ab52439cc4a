"""Turns a Job into a frame for the runner, and the runner's frame into an Outcome."""

import json
import re
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from itertools import islice
from typing import Any, Self

from .job import Call, CallResult, File, Job, Module, Origin, Outcome, Raised, Status, Variable
from .libraries import with_dependencies
from .runner.protocol import (
    CALL_BOUNDARY,
    MAX_REPORT_BYTES,
    MAX_SERIES_RUNS,
    MAX_VARIABLES,
    REPORT_LIMIT,
)
from .runner.values import Opaque, decode, encode

UNREADABLE = Raised("Exit", "the program overwrote its own results")
NOT_REACHED = CallResult(error=Raised("Exit", "the program ended before the call returned"))
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
CLEAN_EXIT = {"signal": 0, "code": 0}
# The most items of lists, tuples and dicts in one report. The worker decodes them with no limit.
MAX_ITEMS = 300_000
# The allowance for each unit of a call's `size`. A list of numpy scalars fits in it.
ITEMS_PER_CELL, BYTES_PER_CELL = 8, 100
# A fixed allowance on top of that, for a value of another shape or for an exception.
SPARE_ITEMS, SPARE_BYTES = 500, 128 * 1024
MAX_ERROR_ITEMS = 10_000
VALUE = b'{"value": '
ARRAY = re.compile(rb'\{"value": \{"array": \["[^"]{3,4}", \[([0-9, ]{1,80})\]')
# Later jobs are sent before it is known whether they can share. Past this size that does not pay.
MAX_SHARED_BYTES = 512 * 1024
MAX_SHARED_JOBS = 50
FRAME_PARTS_PER_RUN = 5


def _program_payload(unit: Job | Module) -> dict[str, object]:
    names = {name: encode(value) for name, value in unit.names.items()}
    return {"program": unit.program, "imports": unit.imports, "names": names}


def job_payload(job: Job) -> dict[str, object]:
    return {
        **_program_payload(job),
        "modules": [
            _program_payload(m) | {"name": m.name, "exports": m.exports} for m in job.modules
        ],
        "inputs": {name: encode(value) for name, value in job.inputs.items()},
        "calls": [
            {
                "expression": call.expression,
                "names": {name: encode(value) for name, value in call.names.items()},
                "watched": call.watched,
                "statements": call.statements,
                "capture": call.capture,
                "pictures": call.pictures,
                "sampling": call.sampling and asdict(call.sampling),
            }
            for call in job.calls
        ],
        "forbidden": job.forbidden,
        "variables": job.variables,
        "memory_mb": job.limits.memory_mb,
    }


def _record_count(job: Job) -> int:
    """A report has a record for each call, one for unassigned inputs, and one for the ending.

    Variables, if they are asked for, follow the top level and each call.
    """
    return len(job.calls) + 2 + job.variables * (len(job.calls) + 1)


def _max_value_bytes(call: Call) -> int:
    return MAX_REPORT_BYTES if call.size is None else SPARE_BYTES + BYTES_PER_CELL * call.size


@dataclass(frozen=True)
class Request:
    """The jobs to send to one child. The first always runs, and the others if they can share."""

    payloads: list[bytes]
    seconds: float
    files: tuple[File, ...] = ()
    bytecode_key: str = ""
    """The cache key of the first job's bytecode, or "" if it is not worth caching."""
    max_record_bytes: int = MAX_REPORT_BYTES
    """The supervisor truncates each record of a report to this length."""
    max_records: int = 0
    """How many records the supervisor keeps of a report that it truncates."""
    libraries: tuple[str, ...] = ()

    @classmethod
    def of(cls, first: Job, later: Sequence[Job] = ()) -> Self:
        # The check for statelessness knows only numpy's objects.
        if any(job.libraries for job in (first, *later)):
            later = ()
        payloads = [json.dumps(job_payload(first) | {"shared": bool(later)}).encode()]
        for job in later[: MAX_SHARED_JOBS - 1]:
            is_full = len(payloads[-1]) + sum(map(len, payloads)) > MAX_SHARED_BYTES
            if is_full or job.files != first.files:
                break
            payloads.append(json.dumps(job_payload(job)).encode())
        recipe = [first.program, bool(first.forbidden), *first.inputs]
        source = json.dumps(recipe).encode() if first.inputs else b""
        jobs = (first, *later)
        longest = max(
            [SPARE_BYTES, *(_max_value_bytes(call) for job in jobs for call in job.calls)]
        )
        key = sha256(source).hexdigest() if source else ""
        records = max(map(_record_count, jobs))
        libraries = with_dependencies(first.libraries)
        return cls(payloads, first.limits.seconds, first.files, key, longest, records, libraries)

    def frame(self, timeout: float, *, low_priority: bool = False) -> list[bytes]:
        """The supervisor gives up on the run after `timeout` seconds of wall-clock time."""
        head = {"seconds": self.seconds, "timeout": timeout, "bytecode_key": self.bytecode_key}
        head |= {"max_record_bytes": self.max_record_bytes, "max_records": self.max_records}
        head |= {"low_priority": low_priority}
        files = {file.name: file.sha256 for file in self.files}
        return [json.dumps(head | {"files": files}).encode(), *self.payloads]


@dataclass
class _Report:
    """What the child reported. The program can write to that pipe, so every field is checked."""

    error: Raised | None = None
    out_of_memory: bool = False
    unassigned: tuple[str, ...] = ()
    calls: list[CallResult] = field(default_factory=list)
    variables: tuple[Variable, ...] = ()


def _line(line: object) -> int | None:
    return line if type(line) is int and 0 < line < 10**6 else None


def _origin(record: Any, job: Job) -> Origin | None:
    match record:
        case [str(name), str(function), line] if any(name == m.name for m in job.modules):
            return Origin(name, function.encode(errors="replace").decode()[:100], _line(line))
    return None


def _raised(record: dict[str, Any], job: Job) -> Raised:
    texts = [record[key].encode(errors="replace").decode() for key in ("type", "message", "trace")]
    line, origin = _line(record["line"]), _origin(record.get("origin"), job)
    shapes = tuple(
        None if shape is None else tuple(int(side) % 2**63 for side in shape[:32])
        for shape in record["shapes"][:2]
    )
    classes = tuple(str(name)[:200] for name in record.get("classes", ())[:30])
    details = (line, shapes, origin, classes, with_dependencies(job.libraries))
    package = str(record.get("package", ""))[:100]
    return Raised(texts[0][:100], texts[1][:1000], texts[2][-8000:], *details, package=package)


def _variables(entries: Any) -> tuple[Variable, ...]:
    found = []
    for line, *texts, shown, rounds in entries[:MAX_VARIABLES]:
        name, kind, size, dtype, glimpse = (
            t[:200].encode(errors="replace").decode() for t in texts
        )
        counts = (int(shown) % 2**31, int(rounds) % 2**31)
        found.append(Variable(_line(line) or 1, name, kind, size, dtype, glimpse, *counts))
    return tuple(found)


def _call_result(record: dict[str, Any], job: Job, number: int) -> CallResult:
    return CallResult(
        value=decode(record.get("value")),
        error=_raised(record["raised"], job) if "raised" in record else None,
        changed=tuple(name for name in job.calls[number].watched if name in record["changed"]),
        in_statements=bool(record.get("in_statements")),
        random=bool(record.get("random")),
    )


def _with_output(calls: Sequence[CallResult], job: Job, printed: str) -> tuple[CallResult, ...]:
    """Gives each captured call what stands between its two boundaries."""
    pieces = iter(printed.split(CALL_BOUNDARY)[1::2])
    return tuple(
        replace(result, stdout=next(pieces, "")) if call.capture else result
        for call, result in zip(job.calls, calls, strict=False)
    )


def _too_large(line: bytes) -> CallResult:
    if array := ARRAY.match(line):
        return CallResult(Opaque(f"array of shape {tuple(map(int, array[1].split(b',')))}"))
    return CallResult(Opaque("value that is far too large"))


def _read_report(data: bytes, job: Job) -> _Report:
    report, items_left = _Report(), MAX_ITEMS
    # The text after the last line end is a record that the child died in the middle of.
    for line in data.split(b"\n", _record_count(job))[:-1]:
        items = line.count(b",") + line.count(b"[")
        if is_value := line.startswith(VALUE):
            call = job.calls[len(report.calls)]
            max_items = MAX_ITEMS if call.size is None else SPARE_ITEMS + ITEMS_PER_CELL * call.size
            if items > min(max_items, items_left) or len(line) > _max_value_bytes(call):
                report.calls.append(_too_large(line))
                continue
            items_left -= items
        elif items > MAX_ERROR_ITEMS or len(line) > SPARE_BYTES:
            raise ValueError("an oversized record")
        match record := json.loads(line):
            case {"unassigned": list(names)}:
                report.unassigned = tuple(name for name in job.inputs if name in names)
            case {"error": dict(error)}:
                report.error = _raised(error, job)
            case {"memory": True}:
                report.out_of_memory = True
            case {"variables": list(entries)} if job.variables and report.calls:
                report.calls[-1] = replace(report.calls[-1], variables=_variables(entries))
            case {"variables": list(entries)} if job.variables:
                report.variables = _variables(entries)
            case {"raised": dict(), "changed": list()} if "value" not in record:
                report.calls.append(_call_result(record, job, len(report.calls)))
            case {"value": _, "changed": list()} if is_value:
                report.calls.append(_call_result(record, job, len(report.calls)))
            case _:
                raise ValueError("unknown record")
    return report


def read_outcomes(frame: list[bytes], jobs: Sequence[Job]) -> list[Outcome]:
    """Returns the outcomes of the first job, and of as many of the others as ran."""
    runs = (
        frame[at : at + FRAME_PARTS_PER_RUN] for at in range(0, len(frame), FRAME_PARTS_PER_RUN)
    )
    return list(map(_read_outcome, runs, jobs))


def _read_outcome(frame: list[bytes], job: Job) -> Outcome:
    ending = json.loads(frame[0])
    stdout, stderr, call_stdout = (part.decode(errors="replace") for part in frame[1:4])
    if limit := ending["limit"]:
        streams = stdout, stderr, call_stdout.replace(CALL_BOUNDARY, "")
        if limit == REPORT_LIMIT:
            return Outcome(Status.OUTPUT_LIMIT, *streams, values_too_large=True)
        return Outcome(Status(limit), *streams)
    try:
        report = _read_report(frame[4], job)
    except MALFORMED:
        report = _Report(error=UNREADABLE)
    return _outcome(report, ending, (stdout, stderr, call_stdout), job)


def read_series(frame: list[bytes], jobs: Sequence[Job], start: int) -> list[Outcome]:
    """Returns the runs that ended normally, or none if any wrote straight to a descriptor."""
    outcomes: list[Outcome] = []
    lines = iter([] if any(frame[1:4]) else frame[4].split(b"\n")[:-1])
    with suppress(*MALFORMED):
        for number, head in enumerate(islice(lines, MAX_SERIES_RUNS), start):
            job = jobs[number % len(jobs)]
            if head.isdigit():
                # A trial that ended as an earlier one did.
                if (number - int(head)) % len(jobs):
                    break
                outcomes.append(outcomes[int(head)])
                continue
            *streams, count = json.loads(head)
            stdout, stderr, call_stdout = (s.encode(errors="replace").decode() for s in streams)
            if len(records := list(islice(lines, count))) < count:
                break
            report = _read_report(b"\n".join([*records, b""]), job)
            outcomes.append(_outcome(report, CLEAN_EXIT, (stdout, stderr, call_stdout), job))
    return outcomes


def _outcome(
    report: _Report, ending: dict[str, Any], streams: tuple[str, str, str], job: Job
) -> Outcome:
    stdout, stderr, marked = streams
    call_stdout = marked.replace(CALL_BOUNDARY, "")
    if report.out_of_memory:
        return Outcome(Status.MEMORY, stdout, stderr, call_stdout)
    error = report.error
    if not error and ending["signal"]:
        error = Raised("Signal", signal.strsignal(ending["signal"]) or str(ending["signal"]))
    elif not error and ending["code"]:
        error = Raised("Exit", f"exit status {ending['code']}")
    status, padded = (
        Status.ERROR if error else Status.OK,
        [*report.calls, *[NOT_REACHED] * len(job.calls)],
    )
    calls = () if error else _with_output(padded, job, marked)
    ran = Outcome(status, stdout, stderr, call_stdout, error, calls, report.unassigned)
    return replace(ran, variables=report.variables) if report.variables else ran
