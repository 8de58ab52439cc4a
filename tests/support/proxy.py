"""Runs deploy/Caddyfile on loopback, with a certificate of its own."""

import os
import shutil
import socket
import subprocess

from tests.support.services import Server, require
from tests.support.site import ROOT

# Or it would listen on every interface, and on port 80 too. No HTTP/2, whose requests Chromium
# gives up when the machine's network changes, as it does whenever a container starts.
ON_LOOPBACK = """admin off
default_bind 127.0.0.1
auto_https disable_redirects
servers {
    protocols h1
}"""


class Proxy(Server):
    """Set `upstream` to Kavra's port, then `start()`."""

    def __init__(self):
        require(shutil.which("caddy") is not None, "caddy", "apt-get install caddy")
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = str(self.folder / "cert.pem")
        self.upstream = None

    def __enter__(self):
        return self

    def _launch(self, **options):
        request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *names], check=True, **options)
        example = (ROOT / "deploy/Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(example.replace("admin off", ON_LOOPBACK))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "KAVRA_URL": self.url,
            "KAVRA_PORT": str(self.upstream),
            "KAVRA_TLS": "tls cert.pem key.pem",
        }
        return subprocess.Popen(["caddy", "run"], env=environment, **options)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
