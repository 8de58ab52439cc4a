"""From an LMS's frame on another site, in a real browser: link, pick, learn, and get the grade."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from kavra_platform.lti.models import Platform
from kavra_platform.lti.registration import new_link
from kavra_platform.lti.worker import send_grades
from tests.e2e.pages import send
from tests.platform.conftest import course, decoder_course  # noqa: F401
from tests.support.lms import TEACHER, Moodle


def opened_in_a_tab(page, lms, url):
    page.goto(lms.framing(url))
    with page.context.expect_page() as tab:
        page.frame_locator("iframe").get_by_role("link", name="Open Kavra").click()
    return tab.value


def test_from_registration_to_a_grade(request, queries_beside_playwright, open_page, live_server):
    request.getfixturevalue("course")
    # Kavra is on localhost and the LMS on 127.0.0.1, which a browser takes for two sites.
    with Moodle(live_server.url) as lms:
        platform = Platform.objects.create(name="Moodle", origins=lms.url)
        query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "once"}
        page = open_page(live_server)
        link = f"{live_server.url}/lti/register/{new_link(platform, None)}?{urlencode(query)}"
        page.goto(lms.framing(link))
        page.evaluate("addEventListener('message', (e) => (document.title = e.data.subject))")
        page.frame_locator("iframe").get_by_role("button", name="Close").click()
        expect(page).to_have_title("org.imsglobal.lti.close")

        tab = opened_in_a_tab(
            page, lms, lms.login_url("hoca", TEACHER, name="Hoca", deep_link=True)
        )
        tab.get_by_role("button", name="Go on with a new account").click()
        tab.get_by_role("button", name="Start the class").click()
        tab.get_by_role("checkbox", name="The decoder").check()
        tab.locator("[type=datetime-local]").fill("2040-10-05T23:59")
        tab.get_by_role("button", name="Add to Moodle").click()
        expect(tab.get_by_role("status")).to_contain_text("Close this tab")
        expect(page.frame_locator("iframe").locator("body")).to_have_text("Links saved: 1")

        launch = lms.login_url("ada", name="Ada", column="1", **lms.links[0]["custom"])
        lesson = opened_in_a_tab(open_page(live_server), lms, launch)
        expect(lesson.locator("summary.who")).to_have_text("Ada")
        lesson.goto(f"{lesson.url.partition('#')[0]}#mask-fill")
        question = lesson.locator("#mask-fill")
        question.locator("input[name=blank]").fill("inf")
        send(question, "correct")
        send_grades()
        assert lms.grades() == {"ada": 1}
        tab.get_by_role("link", name="LMS").click()
        expect(tab.get_by_role("row", name="The decoder")).to_contain_text(
            "1 0 0", use_inner_text=True
        )
