"""An admin runs `kavra demo`, exports grades and erases a person."""

import json
import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.e2e.pages import fill_account

pytestmark = pytest.mark.lengthy


def test_from_the_demo_to_an_export_and_an_erasure(site, open_page, tmp_path):
    # One short lesson in place of the bundled ones, whose grading would take most of the time.
    section = "{title: S, level: beginner, lessons: [one]}"
    course = f"{{format: 1, id: transformers, title: C, summary: S, sections: [{section}]}}"
    question = "{id: q, type: code, prompt: P, solution: print(6 * 7)}"
    (tmp_path / "course.yaml").write_text(course)
    (tmp_path / "one.yaml").write_text(f"{{format: 1, id: one, title: One, steps: [{question}]}}")
    site.kavra("sync", tmp_path)
    assert "/classes/demo/" in site.kavra("demo", "--learners", "4")

    page = open_page(site)
    page.goto(re.search(r"http\S+/setup/\S+", site.web.log)[0])
    fill_account(page, "Admin")
    page.goto("/classes/demo/gradebook/")
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="xlsx").click()
    download.value.save_as(tmp_path / "grades.xlsx")
    rows = list(load_workbook(tmp_path / "grades.xlsx").active.values)
    assert rows[3][:4] == ("00003", "Learner 003", "learner003@demo.invalid", "C")
    # The lesson, the midterm on paper (of 40, and half the grade), the talk, and the totals.
    assert rows[3][4:] == (0, 28.5, 0, 28.5, pytest.approx(35.625, abs=0.01), "FF")

    page.get_by_role("link", name="Site admin").click()
    page.get_by_role("searchbox").fill("00003")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="Learner 003").click()
    page.get_by_role("link", name="Erase").click()
    # Five in the main class, and three in the seminar.
    expect(page.get_by_role("row", name="Submissions")).to_contain_text("8")
    expect(entries := page.locator("[name=entries]")).to_have_count(2)
    for entry in entries.all():
        entry.check()
    page.get_by_label("To confirm").fill("learner003@demo.invalid")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("status")).to_contain_text("erased")
    page.get_by_role("link", name="Audit log").click()
    expect(page.locator("tbody tr").first).to_contain_text("An erased person")

    page.goto("/accounts/data/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"][0]["name"] == "Admin"
