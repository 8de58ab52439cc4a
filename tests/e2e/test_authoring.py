"""An author creates, previews and publishes a lesson, then regrades and undoes the regrade."""

import re
import signal

import pytest
from playwright.sync_api import expect

from kavra_grader.files.lesson import load_lesson
from tests.e2e.pages import fill_account, reach, send, write_program
from tests.support.site import Site, eventually

pytestmark = pytest.mark.lengthy


def with_right_option(source, text):
    """Moves the one `correct: true` to the option with this text."""
    source = re.sub(r"\n *correct: true.*", "", source, count=1)
    line = re.search(rf"^( *)- text: .?{re.escape(text)}.?$", source, re.MULTILINE)
    return f"{source[: line.end()]}\n{line[1]}  correct: true{source[line.end() :]}"


def choose(question, option):
    question.locator(f"[value='{option.token}']").check()


def test_new_preview_error_sync_answer_regrade_undo(site, open_page, tmp_path):
    folder = tmp_path / "İlk dersim"
    site.kavra("new", folder)
    (file,) = (path for path in folder.glob("*.yaml") if path.name != "course.yaml")
    lesson, sound = load_lesson(file), file.read_text()
    choice = next(iter(lesson.questions.values()))
    code = next(spec for spec in lesson.questions.values() if spec.type == "code")
    right = next(option for option in choice.options if option.correct)
    wrong = next(option for option in choice.options if not option.correct)

    with Site() as elsewhere:
        elsewhere.start("preview", folder, "--port", str(elsewhere.port))
        eventually(elsewhere.health, 90)
        preview = open_page(elsewhere)
        preview.goto("/")
        expect(preview.locator(".problems")).to_contain_text("no problems")
        write_program(reach(preview, code.id), code.solution)
        send(preview.locator(f"#{code.id}"), "correct")
        preview.get_by_role("button", name="Türkçe").click()
        expect(preview.locator(".problems")).to_contain_text("sorun bulmadı")

        file.write_text(sound.replace("prompt:", "promt:", 1))
        expect(preview.locator(".problems")).to_contain_text("did you mean `prompt`?")
        assert "did you mean `prompt`?" in site.kavra("sync", folder, status=1)
        file.write_text(with_right_option(sound, wrong.text.own))
        expect(preview.locator(f"#{choice.id}")).to_be_attached()
        assert not elsewhere.home.exists()
        # As when its terminal is closed.
        elsewhere.processes[0].stop(signal.SIGHUP)

    assert "Add the course" in site.kavra("sync", folder, "--dry-run")
    assert site.rows("SELECT slug FROM courses_course WHERE NOT bundled") == []
    assert "Published." in site.kavra("sync", folder, "--open")
    assert "Nothing to change." in site.kavra("sync", folder)
    ((course,),) = site.rows("SELECT slug FROM courses_course WHERE NOT bundled")

    learner = open_page(site)
    learner.goto(f"/accounts/signup/?next=/courses/{course}/{lesson.id}/")
    fill_account(learner, "Wronged", "wronged@example.org")
    question = reach(learner, choice.id)
    choose(question, right)
    send(question, "wrong")

    admin = open_page(site)
    admin.goto(re.search(r"http://\S+/setup/\S+/", site.logs())[0])
    fill_account(admin, "Admin")
    file.write_text(sound)
    admin.get_by_role("link", name="Authoring").click()
    admin.get_by_label("A lesson file").set_input_files(file)
    admin.get_by_label("goes into").select_option(course)
    admin.get_by_role("button", name="Upload and check").click()
    expect(admin.locator("main")).to_contain_text(f"Change how “{choice.id}” is graded")
    admin.get_by_role("button", name="Publish").click()
    admin.locator(f"a[href='/authoring/courses/{course}/']").click()
    admin.locator(f"a[href='/authoring/courses/{course}/{choice.id}/']").click()
    admin.get_by_role("button", name="Preview a regrade").click()
    expect(admin.locator("#gains")).to_contain_text("Wronged")

    def learner_sees(verdict):
        learner.reload()
        expect(question.locator(".outcome")).to_have_attribute("data-verdict", verdict)

    learner_sees("wrong")
    admin.get_by_role("button", name="Apply").click()
    expect(admin.locator("h1")).to_contain_text("Applied")
    learner_sees("correct")
    admin.get_by_role("button", name="Undo").click()
    expect(admin.locator("h1")).to_contain_text("Undone")
    learner_sees("wrong")

    assert "wronged@example.org gains: 0% -> 100%" in site.kavra("regrade", course, choice.id)
    learner_sees("wrong")
    assert "--undo 3" in site.kavra("regrade", course, choice.id, "--apply", "--never-lower")
    learner_sees("correct")
    site.kavra("regrade", "--undo", "3")
    assert "--undo 4" in site.kavra("regrade", course, choice.id, "--void")
    states = [line.split("\t")[3] for line in site.kavra("regrade", "--log").splitlines()]
    assert states == ["undone", "ready", "undone", "applied"]
    site.restart()
    learner_sees("wrong")
