"""The site as a campus runs it: behind deploy/Caddyfile, with campus sign-in and no sign-up."""

import re
from contextlib import ExitStack

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import fill_account, reach, send
from tests.support import decoder
from tests.support.campus import Provider
from tests.support.proxy import Proxy
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.lengthy

ADMIN = "admin@example.org"


@pytest.fixture(scope="module")
def site(browser):
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        proxy = stack.enter_context(Proxy())
        provider = Provider(proxy.url)
        stack.callback(provider.stop)
        site = stack.enter_context(
            Site(KAVRA_URL=proxy.url, KAVRA_SIGNUP="off", KAVRA_SLOTS="1", **provider.settings)
        )
        site.proxy, site.provider, proxy.upstream = proxy, provider, site.port
        site.skip_first_start().start_web()
        proxy.start()
        site.wait_until_healthy()
        yield site


@pytest.fixture
def visit(site, open_page):
    def visit(address):
        page = open_page(site.proxy, ignore_https_errors=True)
        # The provider's own page asks for a stylesheet from the internet.
        page.route(re.compile("cdn.jsdelivr.net"), lambda route: route.abort())
        page.goto(address)
        return page

    return visit


def at_the_campus(page, subject):
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def accessible(page):
    assert Axe().run(page).response["violations"] == []


def test_it_is_safe_to_deploy(site):
    assert "no issues" in site.manage("check", "--deploy", "--fail-level=WARNING")
    through = {"verify": site.proxy.certificate, "timeout": 30}
    assert requests.get(f"{site.proxy.url}/healthz", **through).status_code == 200
    page = requests.get(f"{site.proxy.url}/accounts/login/", **through)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
    around = requests.get(f"{site.url}/accounts/login/", allow_redirects=False, timeout=30)
    assert around.headers["Location"] == page.url


@pytest.mark.parametrize(
    ("path", "megabytes", "status"),
    [("/authoring/", 104, 413), ("/authoring/", 19, 302), ("/api/v1/uploads", 19, 401)],
)
def test_a_refusal_reaches_one_who_is_still_sending(site, path, megabytes, status):
    options = {"verify": site.proxy.certificate, "timeout": 30, "allow_redirects": False}
    body = bytes(megabytes * 2**20)
    replies = [requests.post(site.proxy.url + path, body, **options) for _ in range(5)]
    assert [reply.status_code for reply in replies] == [status] * 5


def test_a_guest_signs_in_through_the_campus_and_keeps_their_work(site, visit):
    site.provider.add("42", name="Işık Çağrı", email="isik@example.org")
    page = visit(decoder.LESSON)
    choice = reach(page, "kv-source")
    choice.get_by_label("The encoder's output").check()
    send(choice, "correct")
    page.locator("header").get_by_role("link", name="Sign in").first.click()
    page.get_by_role("button", name="Sign in with your campus account").click()
    at_the_campus(page, "42")
    expect(page.locator(".who")).to_have_text("Işık Çağrı")
    expect(page.locator(".solved-count")).to_contain_text("1 of 10 solved")
    cookies = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies(site.proxy.url)}
    assert cookies == {"csrftoken": True, "sessionid": True, "known_browser": True}


def test_the_admin_connects_their_account_and_stays_throttled(site, visit, tmp_path):
    admin = visit(re.search(r"https://\S+/setup/\S+/", site.logs())[0])
    fill_account(admin, "Admin", ADMIN)
    admin.goto("/authoring/")
    (tmp_path / "course.zip").write_bytes(bytes(104 * 2**20))
    admin.locator("[name=file]").set_input_files(tmp_path / "course.zip")
    admin.locator("form:has([name=file]) button").click()
    expect(admin.locator("main")).to_contain_text("up to 100 MB")

    site.provider.add("1", name="Admin", email=ADMIN, email_verified=True)
    page = visit("/accounts/login/")
    page.get_by_role("button", name="campus account").click()
    at_the_campus(page, "1")
    expect(page.locator("h1")).to_have_text("An account here has your address")
    accessible(page)
    page.get_by_role("link", name="Sign in and connect").click()
    page.locator("[name=login]").fill(ADMIN)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Your Kavra password").fill(PASSWORD)
    page.get_by_role("button", name="Connect my campus account").click()
    at_the_campus(page, "1")
    expect(page.locator(".notice")).to_have_text("Your campus account is connected.")

    def sign_in(password):
        # Any token will do, if the cookie and the form agree.
        form = {"login": ADMIN, "password": password, "csrfmiddlewaretoken": "a" * 32}
        headers = {"Origin": site.proxy.url, "Cookie": f"csrftoken={'a' * 32}"}
        address = f"{site.proxy.url}/accounts/login/"
        return requests.post(address, form, headers=headers, verify=site.proxy.certificate).text

    for _ in range(10):
        assert "are not correct" in sign_in("a guess")
    site.restart()
    assert "Too many failed" in sign_in(PASSWORD)
