"""Tests of the API against a real server. docs/contributors/developing.md has their options."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from tests.platform.api.conftest import LONE_LESSON, ROSTER
from tests.platform.conftest import course_files
from tests.support import decoder
from tests.support.services import Postgres, require, succeeds
from tests.support.site import KAVRA, ROOT, Site, eventually

pytestmark = pytest.mark.lengthy

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
SET_UP = """
from pathlib import Path
from kavra_grader.files.course import load_path
from kavra_platform.authoring.sync import sync
from kavra_platform.api.tokens import issue
from kavra_platform.teaching.new_class import start_class
sync(load_path(Path(%r)))
Course.objects.update(private=False)
user = User.objects.create_user("t@example.org", name="T", is_teacher=True, is_author=True)
klass = start_class(Class(name="Fall", course=Course.objects.get()), user)
lesson = klass.assignments.create(lesson=Lesson.objects.get(slug="decoder")).lesson
klass.enrolments.create(user=user, name="T")
lesson.images.create(name="a.png", data=b"PNG")
print(issue(user, "test"))
"""
# Most requests name real things, and the rest whatever schemathesis makes up.
CONFIG = """
[dictionaries]
{dictionaries}
[parameters]
{parameters}
"""
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,unsupported_method,ignored_auth"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # The decoder lesson alone takes the bundled course's place, which makes for a quick start.
    folder = tmp_path_factory.mktemp("course")
    shutil.copy(ROOT / "lessons/transformers/decoder.yaml", folder)
    (folder / "course.yaml").write_text(course_files("transformers", decoder="")["course.yaml"])
    with ExitStack() as stack:
        settings = {}
        if os.environ.get("FUZZ_POSTGRES"):
            settings["KAVRA_DATABASE_URL"] = stack.enter_context(Postgres()).url
        site = stack.enter_context(Site(**settings)).skip_first_start(bundled=False)
        site.token = site.manage("shell", "-c", SET_UP % str(folder)).split()[-1]
        site.start_web()
        site.wait_until_healthy()
        yield site
        assert "Traceback" not in site.logs()


def call(site, method, path, headers=(), **rest):
    headers = {"Authorization": f"Bearer {site.token}", **dict(headers)}
    return requests.request(method, f"{site.url}/api/v1{path}", headers=headers, timeout=60, **rest)


def test_the_examples_in_the_docs(site, tmp_path):
    require(succeeds("curl", "--version"), "curl", "apt-get install curl")
    (tmp_path / "list.csv").write_text(ROSTER)
    (tmp_path / "extra.yaml").write_text(LONE_LESSON)
    text = (ROOT / "docs/operators/api.md").read_text()
    environment = os.environ | {"SITE": site.url, "TOKEN": site.token}
    printed = ""
    for language, program in (("sh", ["sh", "-ec"]), ("python", [sys.executable, "-c"])):
        source = "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))
        done = subprocess.run(
            [*program, source], env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        printed += f"{done.stdout}\n"
    promised = re.findall(r"  # prints (.*)", text)
    assert [line for line in promised if line not in printed.splitlines()] == []
    assert json.loads(re.search(r"```json\n(.*?)```", text, re.DOTALL)[1]) == (
        call(site, "GET", "/courses?limit=0").json()
    )
    assert call(site, "GET", "/courses/extra").status_code == 200


def test_requests_at_once_with_one_key_make_one_submission(site):
    path = f"/courses/transformers/questions/{decoder.EXERCISE}/submissions"

    def send(number):
        body = {"answer": f"print('at once', {number % 2})"}
        return call(site, "POST", path, {"Idempotency-Key": "at-once"}, json=body).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(send, range(8))) == [200, 200, 200, 201, 409, 409, 409, 409]
    stored = site.rows("SELECT answer FROM submissions_submission")
    assert sum("at once" in answer for (answer,) in stored) == 1


def test_publishing_a_new_course_twice_at_once(site):
    lesson = LONE_LESSON.replace("extra", "twice")
    upload = call(site, "POST", "/uploads", files={"file": ("twice.yaml", lesson)}).json()
    path = f"/uploads/{upload['id']}"
    eventually(lambda: call(site, "GET", path).json()["state"] == "ready", 90)
    with ThreadPoolExecutor(8) as pool:
        with_errors = list(pool.map(lambda _: call(site, "POST", f"{path}/publish"), range(8)))
    assert {reply.status_code for reply in with_errors} == {200}


@pytest.mark.parametrize(
    "options",
    ["charset=utf-7", "charset=hex", "CHARSET = idna", "charset*=utf-8''%68ex", "a*=none''%41"],
)
def test_a_request_is_read_as_utf_8_whatever_it_says(site, options):
    headers = {"Content-Type": f"text/plain; {options}"}
    page = requests.get(f"{site.url}/courses/transformers/?q=%2B2AA-ğ", headers=headers)
    assert (page.status_code, 'value="+2AA-ğ"' in page.text) == (200, True)
    headers = {"Content-Type": f'multipart/form-data; {options}; boundary="a;b"'}
    part = 'Content-Disposition: form-data; name="file"; filename="ğ.csv"'
    body = f"--a;b\r\n{part}\r\n\r\n{ROSTER}\r\n--a;b--\r\n".encode()
    plan = call(site, "POST", "/classes/fall/roster/import?dry_run=true", headers, data=body)
    assert plan.status_code == 200


def test_a_cookie_that_postgresql_cannot_look_up_is_no_session(site):
    headers = {"Cookie": r'sessionid="\000aaaaaaaaaa"'}
    assert requests.get(site.url, headers=headers).status_code == 200


def real_values(site):
    upload = call(site, "POST", "/uploads", files={"file": ("extra.yaml", LONE_LESSON)}).json()
    eventually(lambda: call(site, "GET", f"/uploads/{upload['id']}").json()["state"] == "ready", 90)
    steps = call(site, "GET", "/courses/transformers/lessons/decoder").json()["steps"]
    versions = {s["question"]["id"]: s["question"]["version"] for s in steps if "question" in s}
    return {
        "path.course": ["transformers"],
        "path.lesson": ["decoder"],
        # Mostly the exercise, since any string is an answer to it.
        "path.question": [*versions, *[decoder.EXERCISE] * 20],
        "body.version": [versions[decoder.EXERCISE]],
        "path.name": ["a.png"],
        "path.number": [1, 2],
        "path.class_id": ["fall"],
        "path.submission": [1, 2, 3],
        "path.upload": [upload["id"]],
    }


def test_schemathesis_finds_no_fault(site, tmp_path):
    values = list(enumerate(real_values(site).items()))
    config = CONFIG.format(
        dictionaries="\n".join(f"d{n}.values = {json.dumps(real)}" for n, (_, real) in values),
        parameters="\n".join(
            f'"{name}" = {{dictionary = "d{n}", probability = 0.9}}' for n, (name, _) in values
        ),
    )
    (tmp_path / "schemathesis.toml").write_text(config)
    quick = ["--phases=fuzzing", "--max-examples=8", "--seed=1"]
    command = [KAVRA.with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
    command += [f"--header=Authorization: Bearer {site.token}", f"--checks={CHECKS}"]
    command += ["--suppress-health-check=all", "--request-timeout=60"]
    command += [f"--max-examples={EXAMPLES}"] if EXAMPLES else quick
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr, site.rows("SELECT count(*) FROM submissions_submission"))
    assert done.returncode == 0
