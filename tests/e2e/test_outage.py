import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import open_lesson, reach, send
from tests.faults.sites import start_with_people
from tests.support.services import Postgres
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.lengthy


def test_what_was_typed_outlasts_a_restart_of_postgres(open_page):
    with Postgres() as postgres, Site(KAVRA_DATABASE_URL=postgres.url, KAVRA_SLOTS="1") as site:
        start_with_people(site, 0)
        lesson, form = open_page(site), open_page(site, locale="tr")
        open_lesson(lesson)
        blank = reach(lesson, "mask-fill")
        form.goto("/accounts/signup/")
        for name, value in {
            "name": "Işık",
            "email": "i@example.org",
            "password1": PASSWORD,
        }.items():
            form.locator(f"[name={name}]").fill(value)

        postgres.stop()
        blank.get_by_label("Blank 1").fill("inf")
        expect(send(blank, "refused")).to_contain_text("The database is out of reach")
        form.locator("main button.primary").first.click()
        expect(form.locator("main")).to_contain_text("Veritabanına ulaşılamıyor")
        assert Axe().run(form).response["violations"] == []

        postgres.start()
        site.wait_until_healthy()
        send(blank, "correct")
        form.reload()
        expect(form.locator(".who")).to_have_text("Işık")
