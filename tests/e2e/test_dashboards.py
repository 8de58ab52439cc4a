"""A teacher goes from the class overview to the changes between one learner's submissions."""

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import fill_account
from tests.support import decoder
from tests.support.site import Learner

pytestmark = pytest.mark.lengthy

START_CLASS = """
from kavra_platform.accounts.models import User
from kavra_platform.teaching.new_class import start_class
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
klass = Class(name="Fall", course=Course.objects.get(slug="transformers"))
start_class(klass, User.objects.get(name="Teacher"))
klass.enrolments.create(user=User.objects.get(name="Learner"), name="Ada")
"""


def test_from_the_overview_to_a_submissions_changes(site, open_page):
    learner = Learner(site.url)
    for program in (decoder.TRANSPOSED, f"{decoder.UNSCALED}# Again\n", decoder.UNSCALED):
        assert learner.verdict(learner.submit(program)) == "wrong"
    page = open_page(site, viewport={"width": 375, "height": 800})
    page.goto("/accounts/signup/")
    fill_account(page, "Teacher")
    site.manage("shell", "--no-imports", "-c", START_CLASS)

    page.goto("/classes/fall/")
    expect(page.locator(".heat-map .heat-0")).to_have_text("0")
    assert page.locator(".plot rect.half").bounding_box()["height"] == 120
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.get_by_role("link", name="Misconceptions").click()
    expect(page.locator("main")).to_contain_text(
        "1 of 1 made the mistake missing-scale; 0 mended it on the next try"
    )
    page.get_by_role("link", name="Stuck now").click()
    page.get_by_role("link", name="Ada").click()
    page.locator(".notice").get_by_role("link", name="Now in numpy").click()
    expect(page.locator(".changes del")).to_have_text("# Again")
    expect(page.locator("array-picture table").first).to_be_visible()
