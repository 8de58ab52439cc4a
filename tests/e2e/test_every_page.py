"""Every page, and each kind of step and verdict: no axe violation, overflow or console error.

With KAVRA_TEST_SCREENSHOTS set to a folder, it leaves a screenshot of each there.
"""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from kavra_platform.courses.models import Course
from tests.platform.conftest import course, decoder_course, no_waiting, slot  # noqa: F401
from tests.platform.term import POST_ONLY, ROLES, RULES, Term, routes
from tests.support import decoder
from tests.support.wcag import WCAG

# Only these rules depend on colour or layout, so the second theme is checked for no others.
VISUAL = ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]
THEMES = {"dark": (375, WCAG), "light": (1280, VISUAL)}
AXE = "runOnly => axe.run({runOnly, resultTypes: ['violations']}).then((found) => found.violations)"
UNFOLD = """() => {
  for (const part of document.querySelectorAll(".stage")) part.hidden = false;
  for (const part of document.querySelectorAll("main details")) part.open = true;
  for (const part of document.querySelectorAll(".tray .piece:first-child")) part.click();
  scrollTo(0, 0);
}"""
# A change of theme starts CSS transitions, and a colour that is half way has a poor contrast.
# Unless the page is at its top, the sticky bar may cover a button, which then counts as too small.
# The editor's cursor blinks for ever, so waiting for that would hang the test.
SETTLED = """async () => {
  scrollTo(0, 0);
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const ends = (each) => each.effect.getComputedTiming().endTime < Infinity;
  await Promise.allSettled(document.getAnimations().filter(ends).map((each) => each.finished));
}"""


def pages(term):
    """Yields each page with the least privileged role that may see it."""
    for name in routes():
        if name in POST_ONLY or not RULES[name]:
            continue
        role = next(role for role in ("guest", "learner", *ROLES) if role in RULES[name])
        role = "learner" if name in ("home", "progress", "review", "account_logout") else role
        reply = term.people[role].get(term.address(name))
        if reply.status_code == 200 and not reply.streaming and b"<html" in reply.content:
            yield name, role, term.address(name)
    yield "search", "learner", "/courses/transformers/?q=attention"
    yield "403", "learner", "/staff/"
    yield "404", "guest", "/nowhere/"


def problems_on(page, name):
    for theme, (width, rules) in THEMES.items():
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate(SETTLED)
        for found in page.evaluate(AXE, rules):
            yield name, theme, found["id"], [node["html"] for node in found["nodes"]]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield name, theme, "overflow"
        if folder := os.environ.get("KAVRA_TEST_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{theme}-{name}.png"), full_page=True)


@pytest.mark.usefixtures("queries_beside_playwright")
def test_every_page(transactional_db, request, live_server, open_page):
    term = Term(*map(request.getfixturevalue, ("course", "slot")))
    term.people["learner"].answer("kv-source", option="x")
    term.people["learner"].answer("mix-values", blank=["3", "1"])
    Course.objects.update(reveal="always")
    term.people["learner"].get(decoder.LESSON)
    request.getfixturevalue("slot").work()
    # Turkish words are longer, so they overflow first.
    page, axe, problems, seen = open_page(live_server, locale="tr-TR"), Axe(), [], set()
    for name, role, address in list(pages(term)):
        session = term.people[role].client.cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(address)
        page.evaluate(UNFOLD)
        if name == "lesson":
            page.locator(f"#{decoder.EXERCISE}").scroll_into_view_if_needed()
            page.locator(f"#{decoder.EXERCISE} .ace_content").wait_for()
            page.locator(f"#{decoder.EXERCISE} [data-history]").click()
            page.locator(".history.submissions").wait_for()
            page.evaluate("scrollTo(0, 0)")
        page.evaluate(axe.axe_script)
        problems += problems_on(page, name)
        seen.add(name)
    assert {"lesson", "read", "review", "class_overview", "preview", "invitation"} <= seen
    assert problems == []
    page.evaluate("document.querySelector('h1').style.color = '#ddd'")
    assert ("pale", "light", "color-contrast") in [
        problem[:3] for problem in problems_on(page, "pale")
    ]
