"""Real Celery workers, Redis, PostgreSQL and containers, each taken away in turn."""

import signal
from concurrent.futures import ThreadPoolExecutor

import docker
import pytest

from tests.faults.outcomes import assert_nothing_lost, receipts, tickets, wait_until_running
from tests.support import decoder
from tests.support.services import Postgres, Redis, engine_answers, require_docker
from tests.support.site import Learner, Site, eventually, verdict_in

WITHOUT_BROKER = "No word from the broker"


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def site(redis, postgres):
    if engine_answers():
        require_docker()
    with Site(
        KAVRA_DATABASE_URL=postgres.url,
        KAVRA_BROKER_URL=redis.url,
        KAVRA_SANDBOX="docker" if engine_answers() else "local",
    ) as site:
        site.start_web()
        yield site


@pytest.fixture
def worker(site):
    running = [p for p in site.processes if p.popen.poll() is None and p is not site.web]
    return running[0] if running else site.start_worker()


def containers_of(processes):
    """Found by the label that names the process which made them."""
    if not engine_answers():
        return []
    labels = [f"kavra.sandbox={process.pid}" for process in processes]
    api = docker.from_env().api
    return [c for label in labels for c in api.containers(all=True, filters={"label": label})]


def start_slow_job(site):
    learner = Learner(site.url)
    response = learner.submit(decoder.slow(3))
    wait_until_running(site)
    return learner, response


def test_the_web_process_has_no_sandbox_and_waits_for_a_worker(site):
    assert site.health() == 503
    response = Learner(site.url).submit(decoder.RIGHT)
    assert "Your place in the queue: 1" in response.text
    assert len(site.web.family()) == 2
    site.start_worker()
    assert_nothing_lost(site, receipts(site))
    assert site.health() == 200


def test_a_worker_is_killed_in_mid_job(site, worker):
    start_slow_job(site)
    accepted, family = receipts(site), worker.family()
    worker.stop(signal.SIGKILL)
    eventually(lambda: not containers_of(family))
    assert tickets(site) == [(True, 1)]
    site.start_worker()
    assert_nothing_lost(site, accepted)


def test_its_container_is_killed_in_mid_job(site, worker):
    require_docker()
    start_slow_job(site)
    (killed,) = containers_of(worker.family())
    docker.from_env().api.kill(killed["Id"])
    assert_nothing_lost(site, receipts(site))
    (now,) = containers_of(worker.family())
    assert now["Id"] != killed["Id"]


@pytest.mark.parametrize(("down", "up"), [("stop", "start"), ("pause", "resume")])
def test_with_the_broker_down_an_answer_is_stored_and_waits(site, worker, redis, down, up):
    learner, logged = Learner(site.url), len(worker.log)
    getattr(redis, down)()
    try:
        response = learner.submit(decoder.RIGHT)
        assert "saved, and is waiting" in response.text
        assert "saved, and is waiting" in learner.session.get(site.url + decoder.LESSON).text
        assert site.health() == 503
        accepted = receipts(site)
    finally:
        getattr(redis, up)()
    assert_nothing_lost(site, accepted)
    assert WITHOUT_BROKER not in worker.log[logged:]


def test_a_broker_that_stays_down_only_slows_grading(site, worker, redis):
    learner = Learner(site.url)
    redis.stop()
    try:
        assert learner.verdict(learner.submit(decoder.RIGHT)) == "correct"
    finally:
        redis.start()
    assert WITHOUT_BROKER in worker.log


def test_redis_is_flushed_with_messages_in_it(site, worker, redis):
    worker.stop()
    Learner(site.url).submit(decoder.RIGHT)
    redis.flush()
    new = site.start_worker()
    assert_nothing_lost(site, receipts(site))
    assert WITHOUT_BROKER not in new.log


def test_postgres_restarts_in_mid_job(site, worker, postgres):
    learner, response = start_slow_job(site)
    accepted = receipts(site)
    postgres.stop()
    try:
        refused = learner.submit(decoder.RIGHT)
        assert (refused.status_code, verdict_in(refused)) == (503, "refused")
        assert site.health() == 503
    finally:
        postgres.start()
    assert_nothing_lost(site, accepted)
    assert learner.verdict(response) == "correct"


def test_the_web_process_is_killed_in_mid_job(site, worker):
    learner, response = start_slow_job(site)
    accepted = receipts(site)
    site.web.stop(signal.SIGKILL)
    site.start_web()
    assert learner.verdict(response) == "correct"
    assert_nothing_lost(site, accepted)


def test_a_second_worker_shares_the_queue_and_doubled_tasks_grade_once(site, worker):
    second, before = site.start_worker(), len(receipts(site))
    learners = [Learner(site.url) for _ in range(4)]
    send_more = "from kavra_platform.grading.worker import grade_waiting as task\n"
    with ThreadPoolExecutor(12) as pool:
        # Slow enough to overlap.
        clicks = [pool.submit(each.submit, decoder.slow(0.5)) for each in learners * 3]
        site.manage("shell", "-c", send_more + "for _ in range(20): task.delay()")
    assert {click.result().status_code for click in clicks} <= {200, 202}
    new = receipts(site)[before:]
    assert len(new) == 4
    assert_nothing_lost(site, receipts(site))
    lines = [f"Submission {number}: correct" for number, _ in new]
    shares = [sum(each.log.count(line) for line in lines) for each in (worker, second)]
    assert min(shares) > 0
    assert sum(shares) == 4
    second.stop()


def test_a_stopped_worker_finishes_its_job_and_leaves_no_container(site, worker):
    start_slow_job(site)
    family = worker.family()
    worker.stop()
    assert not tickets(site)
    assert_nothing_lost(site, receipts(site))
    eventually(lambda: not containers_of(family))


def test_a_worker_stops_even_if_its_slot_never_finishes(site, worker):
    start_slow_job(site)
    accepted, family = receipts(site), worker.family()
    (slot,) = family[0].children()
    slot.suspend()
    worker.stop()
    assert worker.popen.returncode == 0
    eventually(lambda: not containers_of(family))
    site.start_worker()
    assert_nothing_lost(site, accepted)


def test_postgres_keeps_any_program_exactly(site, worker):
    learner = Learner(site.url)
    program = f"{decoder.RIGHT}import sys\nsys.stderr.write('\\0ğ')\n"
    assert learner.verdict(learner.submit(program)) == "correct"
    assert learner.verdict(learner.submit("print('\0')")) == "error"


def test_sync_and_regrade_run_their_programs_on_a_worker(site, worker, tmp_path):
    lesson = tmp_path / "one.yaml"
    source = "{format: 1, id: one, title: T, steps: [{id: q, type: code, prompt: P, solution: %s}]}"
    # The commands themselves could not start a sandbox.
    site.environment["KAVRA_SANDBOX"], backend = "none", site.environment["KAVRA_SANDBOX"]
    try:
        lesson.write_text(source % "1/0")
        assert "ZeroDivisionError" in site.kavra("sync", lesson, status=1)
        lesson.write_text(source % "print(1)")
        site.kavra("sync", lesson, "--open")
        ((version,),) = site.rows("SELECT current_id FROM courses_question WHERE slug = 'q'")
        learner = Learner(site.url)
        response = learner.post("/courses/one/questions/q/", version=version, program="print(2)")
        assert learner.verdict(response) == "wrong"
        lesson.write_text(source % "print(2)")
        site.kavra("sync", lesson, "--open")
        assert "gains: 0% -> 100%" in site.kavra("regrade", "one", "q", "--apply")
        assert "1 of 1 solved" in learner.session.get(site.url).text
    finally:
        site.environment["KAVRA_SANDBOX"] = backend
