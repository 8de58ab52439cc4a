import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from kavra_platform.grading import health, queue, wakeup
from tests.support.services import Redis
from tests.support.site import eventually


def test_slots_count_as_all_busy_only_while_each_has_a_ticket(learner):
    learner.submit("first")
    assert not wakeup.all_slots_busy()
    health.report(uuid.uuid4(), ready=True)
    assert not wakeup.all_slots_busy()
    queue.claim_next()
    assert wakeup.all_slots_busy()
    health.report(uuid.uuid4(), ready=True)
    assert not wakeup.all_slots_busy()


@pytest.fixture
def broker(settings):
    with Redis() as server:
        settings.KAVRA_BROKER_URL = server.url
        yield server
        wakeup._broker.cache_clear()


def test_a_notification_wakes_an_idle_slot_or_leaves_nothing_in_redis(broker):
    assert not wakeup._wake_idle_slot()
    assert not wakeup.wait_on_broker()
    with ThreadPoolExecutor(1) as pool:
        woken = pool.submit(eventually, wakeup.wait_on_broker)
        eventually(wakeup._wake_idle_slot)
        assert woken.result()
    broker.stop()
    assert not wakeup.wait_on_broker()
