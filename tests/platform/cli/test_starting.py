import socket
import subprocess

import pytest

from tests.support.site import KAVRA, Site, eventually


@pytest.mark.parametrize(
    ("command", "settings", "advice"),
    [
        ("serve", {"KAVRA_SANDBOX": "none"}, "must be local or docker"),
        ("serve", {"KAVRA_SLOTS": "0"}, "KAVRA_SLOTS is '0'"),
        ("serve", {"KAVRA_URL": "example.org"}, "must look like https://"),
        ("serve", {"KAVRA_DATABASE_URL": "mysql://x"}, "must look like postgres://"),
        ("serve", {"KAVRA_SECRET_KEY_FILE": "/no/such/file"}, "cannot be read"),
        ("worker", {}, "needs KAVRA_BROKER_URL"),
    ],
)
def test_a_bad_setting_stops_the_start_with_advice(command, settings, advice):
    with Site(**settings) as site:
        arguments = [KAVRA, command] + ["--port", str(site.port)] * (command == "serve")
        done = subprocess.run(arguments, env=site.environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_port_is_not_shared():
    with Site() as site, socket.create_server(("127.0.0.1", site.port), reuse_port=True):
        arguments = [KAVRA, "--port", str(site.port)]
        done = subprocess.run(arguments, env=site.environment, capture_output=True, text=True)
    assert f"Cannot listen on 127.0.0.1:{site.port}" in done.stderr


def test_a_port_is_not_shared_by_two_that_start_at_once():
    with Site() as one, Site() as other:
        started = [site.start("serve", "--port", str(one.port)) for site in (one, other)]
        (ended,) = eventually(lambda: [each for each in started if each.popen.poll()], 60)
        assert "Cannot listen on" in ended.log


def test_each_home_gets_a_private_secret_of_its_own():
    keys = set()
    for _ in range(2):
        with Site() as site:
            site.manage("check")
            assert [path.stat().st_mode & 0o077 for path in site.home.iterdir()] == [0, 0]
            keys.add((site.home / "secret-key").read_text())
    assert len(keys) == 2
