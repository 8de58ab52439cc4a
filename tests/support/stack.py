"""Brings up the real docker-compose.yml as a project of its own, and takes it down again."""

import contextlib
import http.client
import os
import secrets
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.services import free_port, has_image, require, require_docker_engine, succeeds

ROOT = Path(__file__).resolve().parents[2]


def compose_command():
    commands = [["docker", "compose"], ["docker-compose"]]
    found = next((command for command in commands if succeeds(*command, "version")), None)
    require(found is not None, "docker", "install Docker Compose (apt-get install docker-compose)")
    return found


def base_images():
    """The variables that choose the stand-ins, or none where the official images are used."""
    if not has_image("kavra-offline/python"):
        if official_images_available():
            return {}
        how = "a registry, or stand-ins for its images (apt-get install mmdebstrap)"
        require(shutil.which("mmdebstrap") is not None, "docker", how)
    # Also when they are present: their wheels must follow uv.lock.
    printed = subprocess.check_output([sys.executable, ROOT / "scripts/offline-images"], text=True)
    return dict(line.split("=", 1) for line in printed.split())


def official_images_available():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    image = next(line.split("=")[1] for line in lines if line.startswith("ARG PYTHON_IMAGE="))
    return succeeds("docker", "manifest", "inspect", image)


class Stack:
    def __init__(self, **settings):
        self.project = f"kavra-test-{secrets.token_hex(4)}"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # A name of its own shows that compose builds the image, and leaves the shared one alone.
        self.sandbox_image = f"{self.project}-sandbox"
        program = compose_command()
        settings = {
            **base_images(),
            "KAVRA_PORT": self.port,
            "KAVRA_SANDBOX_IMAGE": self.sandbox_image,
            **settings,
        }
        # In place of a developer's own .env and variables.
        self._folder = tempfile.TemporaryDirectory(prefix="kavra-test-")
        env_file = Path(self._folder.name, "env")
        env_file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("KAVRA_", "COMPOSE_")) or name == "KAVRA_DOCKER_SOCKET"
        }
        self._command = [
            *program,
            *("--project-name", self.project, "--env-file", env_file),
            *("--file", ROOT / "docker-compose.yml"),
        ]

    def compose(self, *arguments, check=True):
        """Returns what the command printed on stdout. `exec` and `run` need `-T`."""
        done = subprocess.run(
            [*self._command, *arguments],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
        )
        if check and done.returncode:
            raise RuntimeError(f"compose {' '.join(arguments)}:\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def follow(self, script):
        """Runs a manual's `docker compose` lines on this stack, with ~ in a folder of its own."""
        ours = shlex.join(map(str, self._command))
        script = script.replace("docker compose", ours).replace("~/", f"{self._folder.name}/")
        subprocess.run(["bash", "-ec", script], env=self._environment, check=True, timeout=900)

    def logs(self, *services):
        return self.compose("logs", "--no-color", *services)

    def check_for_deployment(self, url):
        check = ["python3", "manage.py", "check", "--deploy", "--fail-level=WARNING"]
        return self.compose("exec", "-T", "-e", f"KAVRA_URL={url}", "web", *check)

    def up(self):
        try:
            self.compose("up", "--detach")
            self.wait_until_healthy()
        except RuntimeError as error:
            error.add_note(self.compose("logs", "--no-color", "--tail=60", check=False))
            raise

    def restart(self):
        """New containers on the old volumes."""
        self.compose("down")
        self.up()

    def wait_until_healthy(self, seconds=120):
        deadline = time.monotonic() + seconds
        while (answer := self._health())[0] != 200:
            if time.monotonic() > deadline:
                raise RuntimeError(f"After {seconds} s, /healthz still gives {answer}")
            time.sleep(0.25)

    def remove(self):
        self.compose("down", "--volumes", "--remove-orphans")
        listing = ["docker", "images", "--format={{.Repository}}", f"{self.project}*"]
        for image in subprocess.check_output(listing, text=True).split():
            # Its parents are the classic builder's cache, which saves the next run a minute.
            succeeds("docker", "image", "rm", "--force", "--no-prune", image)
        self._folder.cleanup()

    def _health(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            return response.status, response.read()
        except (OSError, http.client.HTTPException) as error:
            return None, error
        finally:
            connection.close()


@contextlib.contextmanager
def compose_stack(**settings):
    """`settings` are variables for the compose file, such as KAVRA_SLOTS="1"."""
    require_docker_engine()
    stack = Stack(**settings)
    try:
        stack.up()
        yield stack
    finally:
        stack.remove()
