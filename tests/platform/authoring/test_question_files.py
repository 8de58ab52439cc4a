"""A question's files: stored once, read by workers, downloaded by learners, and cleaned up."""

import asyncio
import io
import json
import os
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from kavra_platform.authoring import watcher
from kavra_platform.authoring.models import Trial, Upload
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, FileChunk, Question, StoredFile, read_file
from kavra_platform.submissions.models import Result, Submission
from kavra_platform.teaching.new_class import start_class
from kavra_platform.web import transfers
from kavra_platform.web.gateway import Gateway
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import Guest, Person, assign, course_files, enrol, text_of
from tests.platform.web.test_gateway import for_ever, scope
from tests.support.site import verdict_in

pytestmark = pytest.mark.django_db
NAME, ENCODED = "data/yağış #1.html", "data/ya%C4%9F%C4%B1%C5%9F%20%231.html"
PAGE = "/courses/c/questions/q/files/"
SOLUTION = f"def f(x): return x + len(open('{NAME}', 'rb').read())"
SETUP = "x = len(open('data/secret.txt').read())"
QUESTION = json.dumps(
    {
        "id": "q",
        "type": "code",
        "prompt": "P",
        "solution": SOLUTION,
        "files": [NAME],
        "private_files": ["data/secret.txt"],
        "tests": [{"name": "T", "hidden": True, "setup": SETUP, "call": "f(x)"}],
    }
)


def contents(public=None):
    """Random bytes by default, since the session's sandbox may have cached any fixed ones."""
    return {NAME: public or os.urandom(7), "data/secret.txt": b"held-out labels"}


@pytest.fixture
def publish(sync, tmp_path):
    def publish(public=None, **options):
        (tmp_path / "data").mkdir(exist_ok=True)
        for name, content in contents(public).items():
            (tmp_path / name).write_bytes(content)
        changes = sync(one=QUESTION, **options)
        # A worker on another machine has only the database.
        for name in contents():
            (tmp_path / name).unlink()
        return changes

    return publish


@pytest.fixture
def author():
    return Person("author", is_author=True)


def send(author, slot, files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in (course_files(one=QUESTION) | files).items():
            archive.writestr(name, content)
    address = author.post("/authoring/", file=SimpleUploadedFile("c.zip", buffer.getvalue())).url
    slot.work()
    return address


def stored():
    return sorted(read_file(file.pk) for file in StoredFile.objects.all())


def test_a_worker_reads_each_file_from_the_database_once(publish, slot):
    publish()
    learner, reads = Person("learner"), []
    for program in (SOLUTION, "def f(x): return x", "def f(x): return x + 7"):
        learner.answer("q", program=program)
        with CaptureQueriesContext(connection) as queries:
            slot.work()
        reads.append(sum("courses_filechunk" in query["sql"] for query in queries))
    verdicts = Result.objects.order_by("pk").values_list("verdict", flat=True)
    assert list(verdicts) == ["correct", "wrong", "correct"]
    assert reads[0] > 0
    assert reads[1:] == [0, 0]


def test_a_changed_file_makes_a_version_to_regrade_with_and_is_stored_once(publish, author, slot):
    publish(b"seven b", author=author.user)
    Person("learner").answer("q", program="def f(x): return x + 3")
    slot.work()
    assert Result.objects.get().verdict == "wrong"
    assert publish(b"seven b") == []
    assert publish(b"dry", dry_run=True)
    assert stored() == [b"held-out labels", b"seven b"]

    assert "Change how “q” is graded" in publish(b"new")[0]
    assert stored() == [b"held-out labels", b"new", b"seven b"]
    assert [version.files.count() for version in Question.objects.get().versions.all()] == [2, 2]
    address = author.post("/authoring/courses/c/q/", action="regrade").url
    slot.work()
    author.post(address, action="apply")
    slot.work()
    assert Result.objects.get().verdict == "correct"


def test_an_upload_is_previewed_and_published_and_keeps_no_copy_of_its_own(author, slot):
    files = contents(b"public")
    first, second = send(author, slot, files), send(author, slot, files)
    assert stored() == sorted(files.values())
    assert f"{first}answer/one/q/files/{ENCODED}" in author.get(f"{first}preview/one/").text
    assert author.get(f"{first}answer/one/q/files/{ENCODED}").content == b"public"
    assert author.get(f"{first}answer/one/q/files/data/secret.txt").status_code == 404
    author.post(f"{first}answer/one/q/", version=1, program=SOLUTION)
    slot.work()
    assert Trial.objects.get().result["verdict"] == "correct"

    author.post(second)
    Upload.objects.all().delete()
    assert stored() == sorted(files.values())
    author.answer("q", program=SOLUTION)
    slot.work()
    assert verdict_in(author.get(Submission.objects.get().get_absolute_url())) == "correct"


def test_files_that_were_never_published_go_with_their_last_upload(author, slot, monkeypatch):
    monkeypatch.setattr("kavra_platform.authoring.uploads.MAX_KEPT_UPLOADS", 2)
    for public in (b"one", b"two", b"three"):
        send(author, slot, contents(public))
    assert stored() == [b"held-out labels", b"three", b"two"]
    author.user.delete()
    assert (StoredFile.objects.count(), FileChunk.objects.count()) == (0, 0)


def test_an_upload_that_lacks_a_file_says_which(author, slot):
    address = send(author, slot, {NAME: b"public"})
    assert "data/secret.txt` is missing" in author.get(address).text
    assert stored() == []


def test_a_preview_from_disk_follows_a_changed_file(tmp_path, slot):
    (tmp_path / "data").mkdir()
    for name, content in (course_files(one=QUESTION) | contents(b"old")).items():
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    watcher.create_preview(tmp_path)
    (tmp_path / NAME).write_bytes(b"new")
    watcher.reload_files(tmp_path)
    slot.work()
    watcher.reload_files(tmp_path)
    upload = Upload.objects.get()
    assert (upload.revision, upload.passed_check) == (3, True)
    assert stored() == [b"held-out labels", b"new"]


@pytest.mark.parametrize(
    ("language", "sentence"), [("en", "can read this file"), ("tr", "bu dosyayı")]
)
def test_pages_list_the_public_file_and_never_name_the_private_one(publish, language, sentence):
    publish()
    learner = Person("learner")
    Course.objects.update(reveal="always")
    for path in ("/courses/c/one/", "/courses/c/one/read"):
        page = learner.get(path, accept_language=language)
        assert f'href="{PAGE}{ENCODED}"' in page.text
        assert sentence in text_of(page)
        assert "secret.txt" not in page.text
    question = Caller(learner).questions("/courses/c/lessons/one")["q"]
    assert question["form"]["files"] == [{"name": NAME, "size": 7}]
    assert "secret.txt" not in json.dumps(question)


def test_a_download_is_an_attachment_that_cannot_run(publish):
    publish(b"<script>alert(1)</script>")
    learner = Person("learner")
    for response in (learner.get(PAGE + ENCODED), Caller(learner).send("GET", PAGE + ENCODED)):
        assert response.content == b"<script>alert(1)</script>"
        assert response["Content-Type"] == "application/octet-stream"
        assert response["Content-Disposition"] == f"attachment; filename*=utf-8''{ENCODED[5:]}"
        assert response["X-Content-Type-Options"] == "nosniff"
        assert response["Content-Security-Policy"].startswith("sandbox;")
        assert "private" in response["Cache-Control"]
    assert learner.get(PAGE + ENCODED, if_none_match=response["ETag"]).status_code == 304
    publish(b"changed")
    assert learner.get(PAGE + ENCODED, if_none_match=response["ETag"]).content == b"changed"


def test_a_private_file_has_no_address_even_for_its_owner(publish, author):
    publish(author=author.user)
    secret = StoredFile.objects.get(size=len(b"held-out labels")).pk
    for name in ("data/secret.txt", "data/x/../secret.txt", secret, "data/absent", "%00"):
        assert author.get(PAGE + name).status_code == 404
        assert author.get(f"/courses/c/one/{name}").status_code == 404
        assert failure(Caller(author).send("GET", PAGE + name)) == (404, "not_found")


def test_a_file_is_held_back_until_its_assignment_opens(publish):
    publish(opened=False)
    teacher, learner = Person("teacher", is_teacher=True), Person("learner")
    klass = start_class(Class(name="Fall", course=Course.objects.get()), teacher.user)
    enrol(klass, learner)
    assignment = assign(klass, "one", opens_at=timezone.now() + timedelta(days=1))
    assert learner.get(PAGE + ENCODED).status_code == 404
    assert failure(Caller(learner).send("GET", PAGE + ENCODED)) == (403, "not_open")
    assignment.opens_at = None
    assignment.save()
    people = (learner, Person("outsider"), Guest())
    assert [who.get(PAGE + ENCODED).status_code for who in people] == [200, 404, 404]


@pytest.mark.django_db(transaction=True)
def test_a_class_downloads_a_large_file_at_once_from_one_copy(publish, monkeypatch):
    publish(content := os.urandom(3 * 2**20 + 1))
    assert FileChunk.objects.count() == 5
    # With a copy for each, all but one of these downloads would be broken off.
    monkeypatch.setattr(transfers, "BUDGET_BYTES", len(content))
    gateway = Gateway(get_wsgi_application(), 0)
    request = scope((PAGE + ENCODED).encode(), **{"accept-encoding": "gzip", "host": "testserver"})

    async def download(all_started):
        pieces = []

        async def receive(message):
            pieces.append(message.get("body", b""))
            if len(pieces) == 2:
                await all_started.wait()

        await gateway(request, for_ever, receive)
        return b"".join(pieces) == content

    async def download_together():
        all_started = asyncio.Barrier(4)
        downloads = asyncio.gather(*(download(all_started) for _ in range(4)))
        return await asyncio.wait_for(downloads, 30)

    assert asyncio.run(download_together()) == [True] * 4
