"""A learner sees their table and their plot beside the expected ones, also on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import send, write_program
from tests.e2e.test_every_page import problems_on

pytestmark = pytest.mark.lengthy

LESSON = """
format: 1
id: shown
title: Shown
libraries: [pandas, matplotlib]
steps:
  - id: both
    type: code
    prompt: P
    solution: |
      import pandas as pd
      def table(): return pd.DataFrame({"rain": [1.5, 2], "note": ["<b>a", None]}, ["Van", "Rize"])
      def draw(): table().rain.plot.bar()
    tests:
      - {name: Table, call: table()}
      - {name: Plot, call: draw()}
"""
ANSWER = """import pandas as pd
def table(): return pd.DataFrame({"note": ["<b>a", None], "rain": [1.5, 7]}, ["Van", "Rize"])
def draw(): table().rain.plot.bar()
table().plot(title="<i>Mine")"""


def test_tables_and_plots(site, open_page, tmp_path):
    (tmp_path / "shown.yaml").write_text(LESSON)
    site.kavra("sync", tmp_path / "shown.yaml", "--open")
    page = open_page(site)
    page.goto("/courses/shown/shown/")
    write_program(code := page.locator("#both"), ANSWER)
    outcome = send(code, "ran", mode="run")
    expect(outcome.get_by_alt_text("Title: <i>Mine. A curve from")).to_be_visible()
    expect(outcome.locator(".frame")).to_contain_text("<b>a")

    outcome = send(code, "wrong")
    expect(outcome.locator(".frame mark")).to_have_text(["2.0 (differs)", "7.0 (differs)"])
    outcome.locator("summary").filter(has_text="Plot").click()
    for value in (2, 7):
        picture = outcome.get_by_alt_text(f"2 bars: Van: 1.5; Rize: {value}.")
        assert picture.evaluate("image => image.naturalWidth") > 300
    page.evaluate(Axe().axe_script)
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert list(problems_on(page, "tables_and_plots")) == []
