import re

import click
import pytest

from kavra_platform.cli import kavra
from kavra_platform.setting_names import KNOWN
from tests.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!http)([^)]+)\)", re.sub(r"`!\[.*?`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_every_command_is_listed():
    listing = (ROOT / "docs/command-line.md").read_text().partition("\n## ")[0]
    assert [name for name in kavra.commands if f"`{name}" not in listing] == []


def flags(command):
    for option in command.params:
        if isinstance(option, click.Option):
            yield from option.opts
    for inner in getattr(command, "commands", {}).values():
        yield from flags(inner)


def test_every_flag_is_listed():
    listed = re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text())
    assert set(flags(kavra)) - set(listed) == set()


def test_the_manual_names_every_setting():
    manual = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"KAVRA_([A-Z_]*[A-Z])\b", manual))
    # One sentence covers the _FILE forms, and the benchmark's variable is its own affair.
    assert {name.removesuffix("_FILE") for name in KNOWN} - named == {"BENCHMARK_FOLDER"}
