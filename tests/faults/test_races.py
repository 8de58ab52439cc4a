import pytest

from tests.support.services import Postgres
from tests.support.site import Site


def run(site, name):
    site.manage("shell", "-c", f"from tests.faults import races; races.{name}()")


@pytest.fixture(scope="module")
def site():
    with Postgres() as postgres, Site(KAVRA_DATABASE_URL=postgres.url) as site:
        site.skip_first_start(bundled=False)
        run(site, "prepare")
        yield site


@pytest.mark.parametrize(
    "race",
    [
        "signing_in_while_an_answer_is_stored",
        "signing_in_while_a_result_is_stored",
        "a_result_is_stored_while_signing_in",
        "erasing_while_a_result_is_stored",
        "two_slots_claim_for_one_person",
    ],
)
def test_on_postgres(site, race):
    run(site, race)
