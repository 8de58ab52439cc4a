"""The wheel, built from a clean copy and installed in a venv of its own outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import requests
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

from tests.support import decoder
from tests.support.site import ROOT, Learner, Site

UV = shutil.which("uv") or ROOT / ".uv/uv"
PEEK = """
import os
for look in (lambda: open({lesson!r}).read(), lambda: os.listdir({folder!r})):
    try:
        print("SAW", len(look()))
    except PermissionError:
        print("REFUSED")
"""


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    source, venv = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("venv")
    made = shutil.ignore_patterns(".*", "*.mo", "__pycache__", "tests")
    shutil.copytree(ROOT, source, ignore=made, dirs_exist_ok=True)

    def run(*command):
        environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(venv)}
        subprocess.run(command, cwd=source, env=environment, check=True)

    run(sys.executable, "-m", "hatchling", "build", "--target=wheel")
    # The locked versions, which uv has in its cache, and nothing that only development needs.
    only_runtime = ["--frozen", "--no-default-groups", "--no-install-project"]
    run(UV, "sync", "--quiet", "--python", sys.executable, *only_runtime)
    run(UV, "pip", "install", "--quiet", "--offline", "--python", venv, *source.glob("dist/*.whl"))
    shutil.rmtree(source)
    return venv


@pytest.fixture(scope="module")
def package(venv):
    return next(venv.glob("lib/*/site-packages/kavra_platform"))


@pytest.fixture(scope="module")
def site(venv):
    with pytest.MonkeyPatch.context() as patch, Site(KAVRA_SLOTS="1") as site:
        patch.setattr("tests.support.site.KAVRA", venv / "bin/kavra")
        patch.chdir(venv)
        site.start_web()
        site.wait_until_healthy()
        yield site


def test_it_has_every_file_of_the_source_and_every_translation_compiled(package):
    folders = {"platform": "kavra_platform", "grader": "kavra_grader", "sandbox": "kavra_sandbox"}
    places = {ROOT / top / name: package.with_name(name) for top, name in folders.items()}
    for source, installed in (places | {ROOT / "lessons": package / "lessons"}).items():
        files = [path for path in source.rglob("*.*") if path.suffix != ".pyc"]
        assert [path for path in files if not (installed / path.relative_to(source)).exists()] == []
    for catalogue in package.parent.glob("kavra_*/locale/tr/**/*.po"):
        with catalogue.open("rb") as po, catalogue.with_suffix(".mo").open("rb") as mo:
            assert len(read_mo(mo)) == len(read_po(po))


def test_it_serves_the_course_in_turkish_with_its_static_files_and_figures(site):
    address = f"{site.url}/courses/transformers/attention/"
    page = requests.get(address, headers={"Accept-Language": "tr"}, timeout=30).text
    assert "Giriş yap" in page
    static = set(re.findall(r'"(/static/[^"]+\.\w+)"', page))
    assert any("figure" in path for path in static)
    assert [path for path in static if not requests.get(site.url + path, timeout=30).ok] == []


def test_it_grades_and_no_program_can_read_the_installed_lessons(site, package):
    learner = Learner(site.url)
    assert learner.verdict(learner.submit(decoder.RIGHT)) == "correct"
    lesson = package / "lessons/transformers/decoder.yaml"
    assert "solution" in lesson.read_text()
    program = PEEK.format(lesson=str(lesson), folder=str(lesson.parent))
    learner.verdict(
        learner.post(learner.action, version=learner.version, program=program, mode="run")
    )
    ((details,),) = site.rows(
        "SELECT details FROM submissions_result ORDER BY submission_id DESC LIMIT 1"
    )
    assert r"REFUSED\nREFUSED" in details


def test_new_names_the_command_that_is_there(venv, tmp_path):
    printed = subprocess.check_output([venv / "bin/kavra", "new", "c"], cwd=tmp_path, text=True)
    assert "\n  kavra preview c\n" in printed
