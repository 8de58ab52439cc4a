"""Plain SQL for the queue statements that answers run.

Building them with the ORM takes several times as long as running them, and the ORM cannot claim
a ticket in one statement.
"""

import uuid
from typing import Any

from django.db import connection

DIALECTS = {
    "postgresql": {
        "now": "statement_timestamp()",
        "later": "statement_timestamp() + %s::interval",
        "lock": "FOR UPDATE SKIP LOCKED",
        # A claim that a crash loses is made again, so its commit need not wait for the disk.
        "no_sync": ", set_config('synchronous_commit', 'off', true)",
    },
    "sqlite": {
        "now": "strftime('%%Y-%%m-%%d %%H:%%M:%%f', 'now')",
        "later": "strftime('%%Y-%%m-%%d %%H:%%M:%%f', 'now', %s)",
        "lock": "",
        "no_sync": "",
    },
}
INSERT = """
    INSERT INTO grading_ticket (due_at, kind, subject, owner_id, turn, background, runs_long, tries)
    VALUES ({now}, %s, %s, %s, %s, %s, false, 0)
"""
# This must choose as `queue.claimable` does.
CLAIMABLE = """
    SELECT id FROM grading_ticket WHERE lease IS NULL AND due_at <= {now} AND (
        owner_id IS NULL OR owner_id NOT IN (
            SELECT owner_id FROM grading_ticket WHERE lease IS NOT NULL AND owner_id IS NOT NULL
        )
    )
"""
LIVE_TICKET = f"{CLAIMABLE} AND background = %s LIMIT 1"
LEASE = f"""
    UPDATE grading_ticket SET due_at = {{later}}, lease = %s, tries = tries + 1
    WHERE id = ({CLAIMABLE} ORDER BY background, turn, id LIMIT 1 {{lock}}) AND turn < %s
    RETURNING id, kind, subject, runs_long, turn {{no_sync}}
"""


def count_tickets(owner: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM grading_ticket WHERE owner_id = %s", [owner])
        return int(cursor.fetchone()[0])


def count_background_tickets(turn: int) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM grading_ticket WHERE background AND turn = %s", [turn])
        return int(cursor.fetchone()[0])


def any_live_ticket_waits() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(LIVE_TICKET.format_map(DIALECTS[connection.vendor]), [False])
        return cursor.fetchone() is not None


def insert_ticket(kind: str, subject: int, owner: int | None, turn: int, background: bool) -> None:
    statement = INSERT.format_map(DIALECTS[connection.vendor])
    with connection.cursor() as cursor:
        cursor.execute(statement, [kind, subject, owner, turn, background])


def lease_first_ticket(lease: uuid.UUID, seconds: int, before_turn: int) -> tuple[Any, ...] | None:
    statement = LEASE.format_map(DIALECTS[connection.vendor])
    with connection.cursor() as cursor:
        cursor.execute(statement, [f"{seconds} seconds", lease.hex, before_turn])
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def delete_ticket(pk: int, lease: uuid.UUID) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM grading_ticket WHERE id = %s AND lease = %s", [pk, lease.hex])
        return bool(cursor.rowcount)
