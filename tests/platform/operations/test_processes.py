"""Tests with real server and worker processes."""

import signal
import socket

import pytest
import requests

from tests.platform.operations.conftest import copy_test_database, output_of, skip_bundled_sync
from tests.platform.operations.test_monitoring import BEARER, TOKEN, samples
from tests.support import decoder
from tests.support.services import Redis, free_port
from tests.support.site import Learner, Site, eventually, gone

pytestmark = pytest.mark.lengthy

PRIVATE = "the_learners_own_words"


@pytest.fixture
def site(transactional_db, course):
    skip_bundled_sync()
    with Site() as site:
        copy_test_database(site)
        yield site


def test_sigterm_finishes_or_hands_back_and_leaves_nothing_running(site):
    site.environment["KAVRA_SLOTS"] = "2"
    site.start_web()
    learners = [Learner(site.url), Learner(site.url)]
    assert learners[0].verdict(learners[0].submit(decoder.RIGHT)) == "correct"
    learners[0].submit("import time\ntime.sleep(60)")
    leased = "SELECT subject FROM grading_ticket WHERE lease IS NOT NULL AND runs_long"
    ((long,),) = eventually(lambda: site.rows(leased))
    with socket.create_connection(("127.0.0.1", site.port)) as stalled:
        stalled.sendall(b"POST /language/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n")
        stalled.sendall(b"Content-Type: application/x-www-form-urlencoded\r\n")
        stalled.sendall(b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n\r\n")
        learners[1].submit("import time\ntime.sleep(1.2)\nraise SystemExit(1)")
        family = site.web.family()
        site.web.popen.send_signal(signal.SIGTERM)
        # Though a client still holds a request open.
        eventually(lambda: f"Submission {long} is released" in site.web.log)
    assert site.web.popen.wait(30) == 0
    eventually(lambda: gone(family), 1)
    tickets = "SELECT subject, lease, tries FROM grading_ticket WHERE kind = 'submission'"
    assert (long, None, 0) in site.rows(tickets)
    assert site.rows("SELECT 1 FROM grading_ticket WHERE lease IS NOT NULL") == []
    # Under load the short one may be released too. Either way it is counted once or waits.
    counted = site.rows("SELECT sum(total) FROM operations_tally WHERE key LIKE 'verdict%'")
    assert counted == site.rows("SELECT count(*) FROM submissions_result")
    assert counted[0][0] + len(site.rows(tickets)) == 3
    assert "ERROR" not in site.web.log


def test_two_servers_and_a_worker_agree_and_log_nothing_private(site, tmp_path):
    (tmp_path / "token").write_text(f"{TOKEN}\n")
    ports = [site.port, free_port()]

    def verdicts(port):
        found = samples(requests.get(f"http://127.0.0.1:{port}/metrics", headers=BEARER).text)
        return {name: n for name, n in found.items() if n and name.startswith("kavra_verdicts")}

    with Redis() as broker:
        site.environment["KAVRA_BROKER_URL"] = broker.url
        site.environment["KAVRA_METRICS_TOKEN_FILE"] = str(tmp_path / "token")
        second = site.start("serve", "--port", str(ports[1]))
        worker = site.start_worker()
        site.start_web()
        assert "ok      sandbox: local; a worker on" in output_of(site, "doctor")
        learner = Learner(site.url)
        assert learner.verdict(learner.submit(f"print('{PRIVATE}')\n{PRIVATE}")) == "error"
        expected = {"kavra_verdicts_total submit error": 1}
        eventually(lambda: [verdicts(port) for port in ports] == [expected, expected])
        worker.stop()
        assert verdicts(ports[1]) == expected
    ((number,),) = site.rows("SELECT id FROM submissions_submission")
    assert f"Submission {number} is received" in site.web.log
    assert f"Submission {number}: error" in worker.log
    assert PRIVATE not in site.web.log + second.log + worker.log
