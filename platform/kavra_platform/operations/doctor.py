"""`kavra doctor`: tests each part of the site, and says how to fix those that fail."""

import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import redis
from django.conf import settings
from django.core import checks
from django.db import Error as DatabaseError
from django.db import connection, transaction

from kavra_sandbox import LIBRARIES, Sandbox, SandboxError
from kavra_sandbox.libraries import how_to_add

from ..core.logs import without_secrets
from ..core.migrate import migrate
from ..grading import health
from . import probe, schema
from .models import Probe

MIN_FREE_MB = 50
DATABASE_ADVICE = {
    "sqlite": "Check that this user may write to KAVRA_HOME and its files, and that the disk has "
    "room. If the file is damaged, `kavra restore` a backup into a new KAVRA_HOME.",
    "postgresql": "Check that PostgreSQL runs, that KAVRA_DATABASE_URL has its host, port, "
    "password and database right, and that the user may make tables and write to them.",
}
REINSTALL = "Install Kavra there again, and remove the sandbox image so that it is built anew."
WORKER_LOG = "its log (`docker compose logs worker`)"


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "FAILED", "skipped"]
    part: str
    found: str
    advice: str = ""

    def __str__(self) -> str:
        text = textwrap.indent(f"{self.part}: {self.found.strip()}\n{self.advice}", " " * 8).strip()
        return without_secrets(f"{self.state:8}{text}")


def _settings() -> Finding:
    if errors := [message for message in checks.run_checks() if message.is_serious()]:
        return Finding("FAILED", "settings", "\n".join(map(str, errors)))
    if (free := shutil.disk_usage(settings.KAVRA_HOME).free // 2**20) < MIN_FREE_MB:
        found = f"KAVRA_HOME ({settings.KAVRA_HOME}) has only {free} MB free."
        return Finding("FAILED", "settings", found, "Make room on its disk.")
    return Finding("ok", "settings", f"KAVRA_HOME is {settings.KAVRA_HOME}")


def _migrations() -> Finding:
    if newer := schema.unknown(schema.applied()):
        advice = "Update Kavra, or `kavra restore` a backup from before into an empty database."
        return Finding("FAILED", "migrations", f"A newer Kavra has applied {newer[0]}.", advice)
    if pending := schema.pending():
        found = f"{len(pending)} not applied, starting with {pending[0]}."
        advice = "Run `kavra backup FILE`, then start `kavra serve`, which applies them."
        return Finding("FAILED", "migrations", found, advice)
    return Finding("ok", "migrations", "all applied")


def _sqlite_is_intact() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        return bool(cursor.fetchone() == ("ok",))


def _database() -> list[Finding]:
    name = f"{connection.display_name}, {connection.settings_dict['NAME']}"
    try:
        if connection.vendor == "sqlite" and not _sqlite_is_intact():
            raise DatabaseError("its file is damaged")
        if not schema.applied():
            migrate()
        if (migrations := _migrations()).state == "ok":
            with transaction.atomic():
                Probe.objects.create().delete()
    except DatabaseError as error:
        return [
            Finding("FAILED", "database", f"{name}: {error}", DATABASE_ADVICE[connection.vendor]),
            Finding("skipped", "migrations", "they need the database"),
        ]
    return [Finding("ok", "database", name), migrations]


def _broker() -> Finding:
    if not (url := settings.KAVRA_BROKER_URL):
        return Finding("ok", "broker", "none is set, so the server grades by itself")
    try:
        with redis.Redis.from_url(
            url, socket_timeout=3, socket_connect_timeout=3, retry=None
        ) as client:
            # A replica, or a Redis with a full disk, would still answer a ping.
            client.set("kavra-doctor", "", ex=1)
    except redis.RedisError as error:
        advice = "Check that Redis runs, and that KAVRA_BROKER_URL has its host, port and password."
        return Finding("FAILED", "broker", f"{url}: {error}", advice)
    return Finding("ok", "broker", url)


def _libraries(verdicts: dict[str, str]) -> Finding:
    if failed := [f"{name}: {said}" for name, said in verdicts.items() if said != "correct"]:
        found = "\n".join(["A right program was not graded as correct.", *failed])
        return Finding("FAILED", "libraries", found, REINSTALL)
    if missing := [name for name in LIBRARIES if name not in (*verdicts, "torch")]:
        return Finding("FAILED", "libraries", how_to_add(missing))
    found = f"graded a program with each of {', '.join(verdicts)}"
    optional = "" if "torch" in verdicts else "; `kavra add-torch` would add torch"
    return Finding("ok", "libraries", found + optional)


def _grading(wait: int) -> list[Finding]:
    if not settings.KAVRA_BROKER_URL:
        try:
            with Sandbox() as sandbox:
                reply = probe.grade_with(sandbox)
        except SandboxError as error:
            return [Finding("FAILED", "sandbox", str(error))]
    elif answered := probe.ask_a_worker(wait):
        reply = answered
    elif health.ready_slots().exists():
        advice = f"They may be busy: see /operations/, and add a worker. Or read {WORKER_LOG}."
        return [Finding("FAILED", "sandbox", f"No worker answered within {wait} s.", advice)]
    else:
        advice = (
            f"Start `kavra worker` with this database and broker. If one runs, read {WORKER_LOG}."
        )
        return [Finding("FAILED", "sandbox", "No worker is ready.", advice)]
    if reply["verdicts"] != probe.EXPECTED:
        found = f"On {reply['host']}, a right and a wrong program got {reply['verdicts']}."
        return [Finding("FAILED", "sandbox", found, REINSTALL)]
    who = "a worker on " * bool(settings.KAVRA_BROKER_URL) + reply["host"]
    found = f"{reply['backend']}; {who} graded two programs rightly"
    works = Finding("ok", "sandbox", f"{found}; {reply['file_guard']} guards the files")
    return [works, _libraries(reply["libraries"])]


def run_checks(wait: int) -> Iterator[Finding]:
    yield _settings()
    yield from (needed := _database())
    yield (broker := _broker())
    if settings.KAVRA_BROKER_URL and any(each.state != "ok" for each in (*needed, broker)):
        yield Finding("skipped", "sandbox", "a worker is asked through the database and the broker")
    else:
        yield from _grading(wait)
