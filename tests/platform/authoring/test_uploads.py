import importlib
import io
import stat
import zipfile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from kavra_grader.files.course import load_path
from kavra_platform.authoring.bundled import with_drawn_pools
from kavra_platform.authoring.contents import store_contents, uploaded_files
from kavra_platform.authoring.course_update import lessons_in
from kavra_platform.authoring.models import Trial, Upload
from kavra_platform.authoring.packing import zip_files
from kavra_platform.authoring.parsing import inspect_upload
from kavra_platform.authoring.sync import sync as sync_files
from kavra_platform.authoring.uploads import create_upload
from kavra_platform.authoring.views.preview import MAX_KEPT_TRIALS
from kavra_platform.courses.models import Course, Question
from kavra_platform.grading import queue
from kavra_platform.grading.models import Ticket
from kavra_platform.submissions.models import Submission
from tests.platform.api.conftest import Caller
from tests.platform.conftest import BLANK, Person, course_files
from tests.support.site import ROOT, verdict_in

pytestmark = pytest.mark.django_db
CODE = "{id: q, type: code, prompt: P, solution: '%s'}"
SVG = '<svg xmlns="http://www.w3.org/2000/svg">%s</svg>'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.fixture
def author():
    return Person("author", is_author=True)


@pytest.fixture
def upload(author, slot):
    """Sends files, lets a slot check them, and gives the upload's address."""

    def upload(content, name="course.zip", by=author, **form):
        data = zipped(content) if isinstance(content, dict) else content.encode()
        response = by.client.post("/authoring/", {"file": SimpleUploadedFile(name, data)} | form)
        assert "Checking…" in by.get(response.url).text
        slot.work()
        return response.url

    return upload


def test_a_zipped_course_is_checked_listed_and_published(author, upload, client):
    files = course_files(one="{text: '![a](img/%C4%B1%20a.svg)'}, " + CODE % "print(1)")
    files["img/ı a.svg"] = SVG % ""
    address = upload({f"My course/{name}": text for name, text in files.items()})
    assert "Add the question “q”" in author.get(address).text
    assert not Course.objects.exists()
    assert author.get(f"{address}preview/one/img/ı a.svg").status_code == 200
    author.client.post(address)
    assert list(Course.objects.get().owners.all()) == [author.user]
    assert client.get("/courses/c/one/img/ı a.svg").status_code == 404
    Course.objects.update(private=False)
    image = client.get("/courses/c/one/img/ı a.svg")
    assert (image["Content-Type"], image.text) == ("image/svg+xml", SVG % "")
    assert image["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert client.get("/courses/c/one/one.yaml").status_code == 404
    assert "already has exactly these files" in author.get(address).text


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (course_files(one=CODE % "1 / 0"), "ZeroDivisionError"),
        (course_files(one=CODE % 'open("x", "w")'), "PermissionError"),
        (course_files(one="{txt: a}"), "one.yaml:1:"),
        (course_files(one="{text: '![a](../../etc/a.png)'}"), "folder"),
        (course_files(one="{text: '![a](.in/a.png)'}") | {".in/a.png": ""}, "hidden folder"),
        (course_files(one="{text: '![a](a.svg)'}") | {"a.svg": SVG % "<script/>"}, "script"),
        (course_files(one="{text: a}") | {"../a.yaml": ""}, "leads out"),
        (course_files(one="{text: a}") | {link("a.png"): "one.yaml"}, "is a link"),
        (course_files(one="{text: a}") | dict.fromkeys("abcdefghij", "0" * 27_000_000), "250 MB"),
        ("PK and then no zip", "zip"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_broken_files_name_the_cause_and_cannot_be_published(author, upload, files, cause):
    address = upload(files)
    page = author.client.post(address).text
    assert cause in page
    assert "Only files that passed" in page
    assert "kavra-upload-" not in page
    assert not Course.objects.exists()


def test_nothing_is_published_before_it_is_checked(author):
    file = SimpleUploadedFile("c.zip", zipped(course_files(one=CODE % "1 / 0")))
    author.client.post(author.client.post("/authoring/", {"file": file}).url)
    assert not Course.objects.exists()


@pytest.mark.parametrize(
    ("name", "size", "cause"), [("a.docx", 1, "Choose a .yaml"), ("a.zip", 101 * 2**20, "100 MB")]
)
def test_the_wrong_kind_or_size_of_file_is_refused(author, name, size, cause):
    response = author.client.post("/authoring/", {"file": SimpleUploadedFile(name, b"0" * size)})
    assert cause in response.text
    assert not Upload.objects.exists()


def test_a_lone_lesson_is_a_course_or_joins_one(author, upload):
    files = course_files(one=BLANK % "a", two=(BLANK % "a").replace("id: q", "id: r"))
    author.client.post(upload(files["one.yaml"], "Işık dersi.yml"))
    author.client.post(upload(files["two.yaml"], "two.yaml", into="one"))
    author.client.post(upload(files["one.yaml"].replace("[a]", "[b]"), "one.yaml", into="one"))
    assert Course.objects.get().sections[0]["lessons"] == ["one", "two"]
    assert sorted(question.slug for question in Question.live.all()) == ["q", "r"]
    clash = upload(files["one.yaml"].replace("id: one", "id: three"), "three.yaml", into="one")
    assert "already has a question" in author.get(clash).text
    assert "already a course" in author.get(upload(files["one.yaml"], "one.yaml")).text
    other = Person("other", is_author=True)
    assert "is not yours" in other.get(upload(files["one.yaml"], "one.yaml", by=other)).text


@pytest.mark.parametrize("name", ["A: giriş.yaml", "giri\udcfe.yaml"], ids=["colon", "not UTF-8"])
def test_packing_keeps_odd_names_and_unlisted_lessons(tmp_path, slot, name):
    files = course_files(one=BLANK % "a")
    files[name] = files.pop("one.yaml")
    files["extra.yaml"] = course_files(extra="{text: a}")["extra.yaml"]
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    create_upload(None, "files.zip", zip_files(load_path(tmp_path)))
    slot.work()
    problems = Upload.objects.get().problems
    assert [(problem["file"], problem["level"]) for problem in problems] == [
        ("extra.yaml", "warning")
    ]


def test_only_an_owner_can_replace_a_course(author, upload, sync):
    sync(one=BLANK % "a")
    address = upload(course_files(one=BLANK % "b"))
    assert "is not yours" in author.client.post(address).text
    assert Question.objects.get().versions.count() == 1
    Course.objects.get().owners.add(author.user)
    author.client.post(address)
    assert Question.objects.get().versions.count() == 2


def test_uploads_are_only_for_their_author(upload, client):
    address = upload(course_files(one=BLANK % "a"))
    colleague, learner = Person("colleague", is_author=True), Person("learner")
    for path in (address, f"{address}state/", f"{address}preview/one/"):
        assert [who.get(path).status_code for who in (colleague, learner, client)] == [
            404,
            403,
            302,
        ]
    for who in (colleague, learner):
        assert who.client.post(f"{address}answer/one/q/", {"version": 1}).status_code == 404
    assert learner.get("/authoring/").status_code == 403


def test_a_preview_grades_and_records_no_submission(author, upload, slot):
    address = upload(course_files(one=CODE % "print(1)"))
    assert "Preview" in author.client.get(f"{address}preview/", follow=True).text
    waiting = author.client.post(f"{address}answer/one/q/", {"version": 1, "program": "print(1.0)"})
    slot.work()
    trial = waiting.text.split('data-poll="')[1].split('"')[0]
    assert verdict_in(author.get(trial)) == "correct"
    assert Person("colleague", is_author=True).get(trial).status_code == 404
    assert not Submission.objects.exists()


@pytest.mark.parametrize("name", ["", "capstone.yaml"], ids=["course", "lesson"])
def test_what_is_packed_read_and_stored_publishes_as_the_files_do(tmp_path, name):
    files = load_path(ROOT / "lessons/transformers" / name)
    upload = create_upload(None, "files.zip", data := zip_files(files))
    read = inspect_upload(upload.name, data, tmp_path).files()
    store_contents(upload, with_drawn_pools(read, ROOT / "lessons/transformers"))
    stored = uploaded_files(Upload.objects.get())
    assert [lesson.id for lesson in lessons_in(stored)] == [one.id for one in lessons_in(files)]
    assert sync_files(stored)
    assert sync_files(files) == []


def test_uploads_are_parsed_only_in_a_child_process(author, upload, slot, monkeypatch):
    # Every file is read through this, and so is a zip's list of entries.
    monkeypatch.setattr("kavra_grader.files.document.YAML", None)
    data = zipped(course_files(one=f"{{text: $x$}}, {CODE % 'print(1)'}"))
    monkeypatch.setattr("zipfile.ZipFile", None)
    address = author.client.post("/authoring/", {"file": SimpleUploadedFile("c.zip", data)}).url
    early = author.get(f"{address}preview/one/").text
    assert ("Checking…" in early, "do not load" in early) == (True, False)
    slot.work()
    assert "<math" in author.get(f"{address}preview/one/").text
    author.client.post(f"{address}answer/one/q/", {"version": 1, "program": "print(1)"})
    slot.work()
    assert Trial.objects.get().result["verdict"] == "correct"
    assert "Add the question" in author.get(address).text
    api, path = Caller(author), f"/uploads/{Upload.objects.get().pk}"
    assert api.get(f"{path}/changes") == api.send("POST", f"{path}/publish").json()
    assert Question.objects.get().slug == "q"


def test_a_preview_is_there_before_the_programs_are_checked(author, slot, monkeypatch):
    def look(*_):
        pages.append(author.get(f"{address}preview/one/").text)
        return []

    monkeypatch.setattr("kavra_platform.authoring.queue_tasks.check_inspected", look)
    pages, files = [], zipped(course_files(one=CODE % "print(1)"))
    address = create_upload(author.user, "c.zip", files).get_absolute_url()
    slot.work()
    assert ("Checking…" in pages[0], 'data-type="code"' in pages[0]) == (True, True)


def test_an_upload_from_before_the_upgrade_is_read_and_can_be_published(author, slot):
    data = zipped(course_files(one=BLANK % "a"))
    old = create_upload(author.user, "c.zip", data)
    Upload.objects.update(problems=[])
    Ticket.objects.all().delete()
    migration = importlib.import_module("kavra_platform.authoring.migrations.0003_read_uploads")
    migration.queue_readings(apps, None)
    slot.work()
    author.client.post(old.get_absolute_url())
    assert Question.objects.get().slug == "q"
    assert not queue.claim_next()


def test_only_the_latest_trials_are_kept(author, upload):
    address = upload(course_files(one=CODE % "print(1)"))
    done = {"upload": Upload.objects.get(), "answer": "", "is_run": True, "result": {}}
    Trial.objects.bulk_create(Trial(**done) for _ in range(MAX_KEPT_TRIALS + 5))
    author.client.post(f"{address}answer/one/q/", {"version": 1, "program": "new"})
    assert (Trial.objects.count(), Trial.objects.latest("pk").answer) == (MAX_KEPT_TRIALS, "new")
