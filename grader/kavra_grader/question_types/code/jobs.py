"""Adds a question's libraries, earlier functions, data and public files to a sandbox job."""

from collections.abc import Iterable
from dataclasses import replace

from kavra_sandbox import Job, Module

from ...data import value_of
from ...library import Part
from .spec import CodeSpec


def _values(data: Iterable[tuple[str, str]]) -> dict[str, object]:
    return {name: value_of(text) for name, text in data}


def module_of(part: Part) -> Module:
    return Module(part.question, part.program, part.provides, part.uses, _values(part.data))


def with_question_resources(job: Job, spec: CodeSpec) -> Job:
    if spec.libraries:
        job = replace(job, libraries=spec.libraries)
    if spec.file_infos:
        job = replace(job, files=spec.public_files())
    if not spec.library and not spec.inlined_data:
        return job
    modules = tuple(map(module_of, spec.parts_in_use()))
    return replace(job, modules=modules, imports=spec.uses, names=_values(spec.data_given()))
