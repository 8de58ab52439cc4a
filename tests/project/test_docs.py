import re

import click
import pytest
from django.apps import apps

from kavra_platform.cli.main import kavra
from kavra_platform.core.setting_names import KNOWN
from tests.support.site import ROOT

INDEX = ROOT / "docs/README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
SOURCES = ("platform", "grader", "sandbox")


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yields each relative link of a page, with the file and the anchor that it names."""
    without_code = re.sub(r"(`+).*?\1", "", prose(page))
    for link in re.findall(r"\]\((?!http)([^)]+)\)", without_code):
        name, _, anchor = link.partition("#")
        yield link, (page.parent / name).resolve() if name else page, anchor


def test_every_page_is_in_the_index():
    assert set(MANUAL) - {target for _, target, _ in links(INDEX)} == {INDEX}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    broken = [
        link
        for link, target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_command_is_listed():
    listing = (ROOT / "docs/operators/command-line.md").read_text().partition("\n## ")[0]
    assert [name for name in kavra.commands if f"`{name}" not in listing] == []


def flags(command):
    for option in command.params:
        if isinstance(option, click.Option):
            yield from option.opts
    for inner in getattr(command, "commands", {}).values():
        yield from flags(inner)


def test_every_flag_is_listed():
    listed = re.findall(r"--[a-z-]+", (ROOT / "docs/operators/command-line.md").read_text())
    assert set(flags(kavra)) - set(listed) == set()


def test_the_manual_names_every_setting():
    manual = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"KAVRA_([A-Z_]*[A-Z])\b", manual))
    # One sentence covers the _FILE forms, and the benchmark's variable is its own affair.
    assert {name.removesuffix("_FILE") for name in KNOWN} - named == {"BENCHMARK_FOLDER"}


def own(model):
    return model.__module__.startswith("kavra_platform.")


def test_the_data_model_has_every_model_with_its_relations():
    page = (ROOT / "docs/contributors/data-model.md").read_text()
    rows = re.findall(r"^\| `(\w+\.\w+)` \|.*\|(.*)\|$", page, re.MULTILINE)
    documented = {label: set(re.findall(r"\w+", related)) for label, related in rows}
    assert documented == {
        model._meta.label: {
            field.related_model.__name__
            for field in (*model._meta.fields, *model._meta.many_to_many)
            if field.is_relation and own(field.related_model)
        }
        for model in filter(own, apps.get_models())
    }


def test_the_classes_in_the_glossary_exist():
    code = "".join(path.read_text() for name in SOURCES for path in (ROOT / name).rglob("*.py"))
    cells = re.findall(r"\| (`[^|]*) \|$", (ROOT / "docs/glossary.md").read_text(), re.MULTILINE)
    named = set(re.findall(r"\w+", " ".join(cells)))
    assert named
    assert named - set(re.findall(r"^class (\w+)", code, re.MULTILINE)) == set()


def test_the_source_files_that_the_manual_names_exist():
    folders = (*SOURCES, "tests", "benchmarks", "scripts")
    files = "".join(f"{path}\n" for name in folders for path in (ROOT / name).rglob("*"))
    missing = [
        f"{page.name}: {name}"
        for page in MANUAL
        for name in re.findall(r"`(\w+/[\w/]+\.(?:py|js|css|html))`", prose(page))
        if f"/{name}\n" not in files
    ]
    assert missing == []
