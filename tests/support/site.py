"""Kavra as real processes, and a learner who talks to it over HTTP."""

import os
import re
import secrets
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import psycopg
import requests

from tests.support import decoder
from tests.support.references import known_references
from tests.support.services import Postgres, free_port, postgres_program
from tests.support.shared import made_once

ROOT = Path(__file__).resolve().parents[2]
KAVRA = Path(sys.executable).with_name("kavra")
PASSWORD = "a long enough phrase"

# Under nohup, the processes that tests start would inherit its deafness to SIGHUP.
if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return value


def gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(alive, processes))


class Process:
    def __init__(self, arguments, environment, log):
        self._log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                arguments, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    @property
    def log(self):
        return self._log.read_text()

    def family(self):
        with suppress(psutil.NoSuchProcess):
            own = psutil.Process(self.popen.pid)
            return [own, *own.children(recursive=True)]
        return []

    def stop(self, how=signal.SIGTERM):
        """Signals only the first process, and holds it to taking the others with it."""
        if self.popen.poll() is not None:
            return
        family = self.family()
        self.popen.send_signal(how)
        try:
            self.popen.wait(30)
            eventually(lambda: gone(family), 15)
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


class Site:
    """The embedded default, unless `settings` (KAVRA_* variables) give a database and a broker."""

    def __init__(self, **settings):
        self._folder = tempfile.TemporaryDirectory(prefix="kavra-test-")
        self.home = Path(self._folder.name, "home")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "KAVRA_HOME": str(self.home), **settings}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.web = None
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        with self._folder, ExitStack() as stops:
            for process in self.processes:
                stops.callback(process.stop)
                if kind:
                    print(process.log[-4000:])

    def skip_first_start(self, bundled=True):
        """Copies the database that a first start leaves, since making it takes many seconds.

        Without `bundled`, it is migrated and holds no course. Either way it knows the reference of
        the decoder's exercise.
        """
        if url := self.environment.get("KAVRA_DATABASE_URL"):
            load_database(url, bundled)
        else:
            self.home.mkdir(mode=0o700)
            load_database(self.home / "kavra.sqlite3", bundled)
        for row in known_references().items():
            key, data = (text.replace("'", "''") for text in row)
            self.rows(f"INSERT INTO grading_reference VALUES ('{key}', '{data}') RETURNING 1")
        return self

    def start(self, *arguments, **settings):
        log = Path(self._folder.name, f"{len(self.processes)}.log")
        self.processes.append(Process([KAVRA, *arguments], self.environment | settings, log))
        return self.processes[-1]

    def start_web(self):
        self.web = self.start("serve", "--port", str(self.port))
        eventually(lambda: self.health() or self.web.popen.poll() is not None, 90)
        assert self.web.popen.poll() is None, self.web.log

    def start_worker(self, slots=1):
        """Returns once all its slots are ready."""

        def ready():
            return set(self.rows("SELECT slot FROM grading_heartbeat"))

        before, worker = ready(), self.start("worker", KAVRA_SLOTS=str(slots))
        eventually(lambda: len(ready() - before) == slots, 90)
        return worker

    def health(self):
        with suppress(requests.ConnectionError):
            return requests.get(f"{self.url}/healthz", timeout=20).status_code

    def wait_until_healthy(self):
        eventually(lambda: self.health() == 200, 90)

    def restart(self):
        self.web.stop()
        self.start_web()
        self.wait_until_healthy()

    def logs(self, *_):
        return self.web.log

    def manage(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def kavra(self, *arguments, status=0):
        done = subprocess.run(
            [KAVRA, *arguments], env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def rows(self, query):
        url = self.environment.get("KAVRA_DATABASE_URL")
        connection = psycopg.connect(url) if url else sqlite3.connect(self.home / "kavra.sqlite3")
        with closing(connection), connection:
            return connection.execute(query).fetchall()


def _first_start(site, bundled):
    if bundled:
        site.home.mkdir()
        load_database(site.environment.get("KAVRA_DATABASE_URL") or site.home / "kavra.sqlite3")
        site.start_web()
        site.web.stop()
    else:
        site.manage("migrate")


def load_database(target, bundled=False):
    """Fills a new database, which is given by PostgreSQL's URL or as the Path of SQLite's file."""

    def make_file(path):
        with Site() as site:
            _first_start(site, bundled)
            site.rows(f"VACUUM INTO '{path}'")
        path.chmod(0o600)

    def make_dump(path):
        with Postgres() as postgres, Site(KAVRA_DATABASE_URL=postgres.url) as site:
            _first_start(site, bundled)
            subprocess.run([postgres_program("pg_dump"), "-f", path, postgres.url], check=True)

    name = "bundled" if bundled else "migrated"
    if isinstance(target, Path):
        shutil.copy(made_once(f"{name}.sqlite3", make_file), target)
    else:
        options = ["-X", "-1", "--set=ON_ERROR_STOP=1", "-f", made_once(f"{name}.sql", make_dump)]
        command = [postgres_program("psql"), *options, target]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def verdict_in(response):
    found = re.search(r'data-verdict="([\w-]+)"', response.text)
    return found and found[1]


class Learner:
    """Signs up, and then does what the lesson page's script does."""

    def __init__(self, url):
        self.url = url
        self.session = requests.Session()
        self.session.get(f"{url}/accounts/signup/")
        email = f"{secrets.token_hex(6)}@example.org"
        self.post("/accounts/signup/", name="Learner", email=email, password1=PASSWORD)
        page = self.session.get(url + decoder.LESSON).text
        form = rf'action="([^"]*/{decoder.EXERCISE}/)".*?name="version" value="(\d+)"'
        self.action, self.version = re.search(form, page, re.DOTALL).groups()

    def post(self, path, **form):
        form["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        return self.session.post(self.url + path, form, timeout=30, allow_redirects=False)

    def submit(self, program):
        return self.post(self.action, version=self.version, program=program)

    def verdict(self, response, seconds=30):
        """Asks until there is one, through any outage."""
        if response.status_code != 202:
            return verdict_in(response)
        address = self.url + re.search(r'data-poll="([^"]+)"', response.text)[1]

        def ask():
            with suppress(requests.ConnectionError):
                reply = self.session.get(address, timeout=30)
                return reply.status_code == 200 and verdict_in(reply)

        return eventually(ask, seconds)
