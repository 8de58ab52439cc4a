import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.faults.outcomes import assert_nothing_lost, receipts, tickets, wait_until_running
from tests.support import decoder
from tests.support.site import PASSWORD, Learner, Site


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        site.skip_first_start().start_web()
        site.wait_until_healthy()
        yield site


def test_the_server_is_killed_with_work_running_and_waiting(site):
    learner = Learner(site.url)
    responses = [learner.submit(decoder.slow(4))]
    wait_until_running(site)
    responses.append(learner.submit(decoder.RIGHT))
    accepted = receipts(site)
    site.web.stop(signal.SIGKILL)
    assert len(tickets(site)) == 2
    site.start_web()
    assert_nothing_lost(site, accepted)
    assert [learner.verdict(response) for response in responses] == ["correct"] * 2


def test_the_sandboxes_are_killed_in_mid_job(site):
    Learner(site.url).submit(decoder.slow(3))
    wait_until_running(site)
    for supervisor in site.web.family()[1].children():
        supervisor.kill()
    assert_nothing_lost(site, receipts(site))


def test_many_clicks_at_once_are_one_submission(site):
    learner, before = Learner(site.url), len(receipts(site))
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(learner.submit, [decoder.RIGHT] * 8))
    assert {learner.verdict(response) for response in responses} == {"correct"}
    assert len(receipts(site)) == before + 1
    assert_nothing_lost(site, receipts(site))


def test_signing_up_twice_at_once_makes_one_account_and_no_error(site):
    def sign_up(_):
        form = {"name": "Twice", "email": "twice@example.org", "password1": PASSWORD}
        token = "a" * 32
        sent = {"cookies": {"csrftoken": token}, "headers": {"X-CSRFToken": token}}
        return requests.post(f"{site.url}/accounts/signup/", form, allow_redirects=False, **sent)

    with ThreadPoolExecutor(2) as pool:
        refused, welcomed = sorted(pool.map(sign_up, range(2)), key=lambda r: r.status_code)
    assert (refused.status_code, welcomed.status_code) == (200, 302)
    assert "already registered" in refused.text
