from tests.support.services import Postgres
from tests.support.site import Site

STATEMENTS = """
from django.db import connection

def count(values):
    cursor.execute(f"SELECT count(*) WHERE '100%%' IN ({', '.join(['%s'] * len(values))})", values)
    return cursor.fetchone()[0]

with connection.cursor() as cursor:
    print([count(["100%"]) for _ in range(7)], count(["it's %s"] * 70_000 + ["100%"]))
    cursor.execute("SELECT count(*) FROM pg_prepared_statements")
    print(cursor.fetchone()[0])
"""


def test_a_repeated_statement_is_prepared_and_any_number_of_values_fits():
    with Postgres() as postgres, Site(KAVRA_DATABASE_URL=postgres.url) as site:
        printed = site.manage("shell", "--verbosity=0", "-c", STATEMENTS)
    assert printed.splitlines() == [f"{[1] * 7} 1", "1"]
