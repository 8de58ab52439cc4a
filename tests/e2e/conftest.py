import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import chromium_path
from tests.support.site import Site

expect.set_options(timeout=20_000)


# Not for the whole session: while Playwright runs, Django refuses to query from this thread.
@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Each page is a new visitor. A script error or a breach of the CSP fails the test."""
    contexts, problems = [], []

    def note(message):
        # Refusals and outages are tested on purpose, and the browser logs each one.
        if message.type == "error" and "Failed to load resource" not in message.text:
            problems.append(message.text)

    def missing(response):
        if "/static/" in response.url and response.status >= 400:
            problems.append(f"{response.status} {response.url}")

    def open_page(site, **options):
        contexts.append(browser.new_context(base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("response", missing)
        page.on("pageerror", lambda error: problems.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="module")
def site(browser):
    with Site() as site:
        site.skip_first_start().start_web()
        site.wait_until_healthy()
        yield site


@pytest.fixture(scope="module")
def queries_beside_playwright():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield
