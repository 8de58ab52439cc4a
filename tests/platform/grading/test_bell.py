import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from kavra_platform.grading import bell, health, queue
from tests.support.services import Redis
from tests.support.site import eventually


def test_the_broker_is_spared_only_while_every_slot_is_busy(learner):
    learner.submit("first")
    assert not bell.all_busy()
    health.report(uuid.uuid4(), ready=True)
    assert not bell.all_busy()
    queue.claim_next()
    assert bell.all_busy()
    health.report(uuid.uuid4(), ready=True)
    assert not bell.all_busy()


@pytest.fixture
def broker(settings):
    with Redis() as server:
        settings.KAVRA_BROKER_URL = server.url
        yield server
        bell._broker.cache_clear()


def test_a_ring_wakes_a_lingering_slot_and_otherwise_leaves_nothing(broker):
    assert not bell._wake_a_lingering_slot()
    assert not bell.linger()
    with ThreadPoolExecutor(1) as pool:
        woken = pool.submit(eventually, bell.linger)
        eventually(bell._wake_a_lingering_slot)
        assert woken.result()
    broker.stop()
    assert not bell.linger()
