"""A user creates and revokes an API token, and reads the API reference."""

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import fill_account
from tests.support.site import PASSWORD
from tests.support.wcag import WCAG

pytestmark = pytest.mark.lengthy


def assert_usable(page):
    for theme, width in (("light", 1100), ("dark", 375)):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 900})
        found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_making_and_revoking_a_token(site, open_page):
    page = open_page(site)
    page.goto("/accounts/signup/")
    fill_account(page, "Learner")
    page.locator(".who").click()
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What it is for").fill("Laptop")
    page.get_by_label("Your Kavra password").fill(PASSWORD)
    page.get_by_role("button", name="Make the token").click()
    headers = {"Authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    assert requests.get(f"{site.url}/api/v1/courses", headers=headers).status_code == 200
    assert_usable(page)
    page.get_by_role("button", name="Revoke: Laptop").click()
    expect(page.get_by_role("status")).to_have_text("The token is revoked.")
    assert requests.get(f"{site.url}/api/v1/courses", headers=headers).status_code == 401

    page.get_by_role("link", name="API reference").click()
    expect(page.get_by_role("heading", name="Submit an answer")).to_be_visible()
