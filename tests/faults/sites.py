"""A site that starts quickly, with people who are signed in already."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.support import decoder
from tests.support.slow_clients import TOKEN

ANSWER = f"/courses/transformers/questions/{decoder.EXERCISE}/"
API_ANSWER = f"/api/v1{ANSWER}submissions"
SET_UP = """
import json, shutil, tempfile
from pathlib import Path
from django.test import Client
from kavra_grader.files.course import load_path
from kavra_platform.api.tokens import issue
from kavra_platform.authoring.sync import sync
from tests.support import decoder
from tests.platform.conftest import ROOT, course_files
with tempfile.TemporaryDirectory() as folder:
    shutil.copy(ROOT / "lessons/transformers/decoder.yaml", folder)
    Path(folder, "course.yaml").write_text(course_files("transformers", decoder="")["course.yaml"])
    sync(load_path(Path(folder)))
Course.objects.update(private=False)
version, people = Question.objects.get(slug=decoder.EXERCISE).current_id, []
for number in range(%d):
    user, client = User.objects.create_user(f"{number}@example.org", name="Learner"), Client()
    client.force_login(user)
    people.append([version, client.cookies["sessionid"].value, issue(user, "test")])
print(json.dumps(people))
"""


class Person:
    """Without a session, a guest. Each method sends, and `reply` then reads the reply."""

    def __init__(self, site, version, session="", token=""):
        self.site, self.version, self.session, self._token = site, version, session, token
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={TOKEN}",
            "X-CSRFToken": TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def _send(self, path, body, headers, language):
        connection = HTTPConnection("127.0.0.1", self.site.port, timeout=60)
        headers = headers | {"Accept-Language": language}
        connection.request("POST" if body else "GET", path, body, headers)
        return connection

    def form(self, program):
        return urlencode({"version": self.version, "program": program})

    def ask(self, path, body=None, language="en"):
        return self._send(path, body, self.headers, language)

    def answer(self, program, language="en"):
        return self.ask(ANSWER, self.form(program), language)

    def answer_by_api(self, program, language="en"):
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        return self._send(API_ANSWER, json.dumps({"answer": program}), headers, language)


def reply(connection):
    """The status and the text. JSON is given without its escapes."""
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    if response.status == 503:
        assert response.headers["Retry-After"] == "5"
    if "json" in response.headers.get("Content-Type", ""):
        text = json.dumps(json.loads(text), ensure_ascii=False)
    return response.status, text


def start_with_people(site, count):
    """The decoder lesson alone takes the bundled course's place."""
    site.skip_first_start(bundled=False)
    printed = site.manage("shell", "-c", SET_UP % count).splitlines()[-1]
    site.people = [Person(site, *person) for person in json.loads(printed)]
    site.start_web()
