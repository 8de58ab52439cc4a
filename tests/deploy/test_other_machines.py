"""A clone on somebody else's machine: its line ends, its uv, its .env, its SQLite."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import zoneinfo
from itertools import chain

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.markers import Marker
from ruamel.yaml import YAML

from kavra_platform.cli import env_file
from kavra_platform.core import service_urls
from tests.support.site import ROOT

LOCKED = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
UV_VERSION = next(package["version"] for package in LOCKED if package["name"] == "uv")
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("KAVRA_")}


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git clone")
def test_a_clone_with_windows_line_ends_has_the_same_bytes(tmp_path):
    def checked_out(autocrlf):
        folder = tmp_path / autocrlf
        git = ["git", "-C", ROOT, "-c", f"core.autocrlf={autocrlf}"]
        subprocess.run([*git, "checkout-index", "--all", f"--prefix={folder}/"], check=True)
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    windows, linux = checked_out("true"), checked_out("false")
    assert len(linux) > 500
    assert [name for name in linux if windows[name] != linux[name]] == []


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def run(tmp_path):
    """The functions of a copy of ./run, in a folder with no .venv."""
    for name in ("run", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    return runpy.run_path(str(tmp_path / "run"))["main"].__globals__


@pytest.mark.parametrize(
    ("on_path", "own", "used"),
    [
        (f"echo uv {UV_VERSION}", None, "path"),
        ("echo 'uv 100.0.0 (abc 2030-01-01)'", None, "path"),
        ("echo uv 0.4.30", f"echo uv {UV_VERSION}", "own"),
        ("echo uv 0.4.30", None, "downloaded"),
        ("exit 127", "echo uv 0.9.0", "downloaded"),
    ],
)
def test_an_old_or_broken_uv_is_passed_over(run, tmp_path, monkeypatch, on_path, own, used):
    found = script(tmp_path / "bin/uv", f"#!/bin/sh\n{on_path}")
    if own:
        script(run["OWN_UV"], f"#!/bin/sh\n{own}")
    monkeypatch.setenv("PATH", str(found.parent))
    downloads = []
    run["download_uv"] = lambda version, wheels: downloads.append(version)
    assert run["find_uv"]() == str(found if used == "path" else run["OWN_UV"])
    assert downloads == [UV_VERSION] * (used == "downloaded")


@pytest.fixture
def started(tmp_path):
    """What ./run starts with a .env, in a clone whose programs only print that."""
    shutil.copy(ROOT / "run", tmp_path)
    script(tmp_path / ".venv/bin/python", f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    tell = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"
    for program in ("kavra", "pytest"):
        script(tmp_path / ".venv/bin" / program, f"#!{sys.executable}\n{tell}")
    without_setting_up = (
        "import runpy, sys; main = runpy.run_path(sys.argv[1])['main']; "
        "main.__globals__['set_up'] = len; main(sys.argv[2:])"
    )

    def started(content, *arguments, **variables):
        (tmp_path / ".env").write_bytes(content)
        command = [sys.executable, "-c", without_setting_up, tmp_path / "run", *arguments]
        done = subprocess.run(command, env=CLEAN | variables, capture_output=True, text=True)
        if done.returncode:
            return done.stderr
        given, environment = json.loads(done.stdout)
        return given, {name: v for name, v in environment.items() if name.startswith("KAVRA_")}

    return started


def test_run_reads_env_as_people_save_it_and_the_shell_wins(started):
    text = "# Ours\r\nKAVRA_SLOTS=3 # few\r\nexport KAVRA_OIDC_NAME='Örnek #1'\r\nKAVRA_GUESTS=on"
    assert started(text.encode("utf-8-sig"), "doctor", KAVRA_GUESTS="off") == (
        ["doctor"],
        {"KAVRA_SLOTS": "3", "KAVRA_OIDC_NAME": "Örnek #1", "KAVRA_GUESTS": "off"},
    )


def test_run_serves_on_the_port_in_env_unless_a_flag_follows(started):
    assert started(b"KAVRA_PORT=9000")[0] == ["serve", "--port=9000"]
    assert started(b"KAVRA_PORT=9000", "--port", "1")[0] == ["serve", "--port=9000", "--port", "1"]


def test_the_tests_never_get_the_sites_settings(started):
    assert started(b"KAVRA_DATABASE_URL=postgres://real", "test") == ([], {})


BAD = [
    (b"KAVRA_SINGUP=off", "In .env, KAVRA_SINGUP is not a setting. Did you mean KAVRA_SIGNUP?"),
    (b"KAVRA_SLOTS=2\n\nKAVRA_SIGNUP: off", "Line 3 of .env must look like NAME=value."),
    ("KAVRA_SLOTS=2".encode("utf-16"), ".env is not in UTF-8. Save it in that encoding."),
]


@pytest.mark.parametrize(("content", "cause"), BAD)
def test_a_bad_env_stops_run(started, content, cause):
    assert started(content) == f"Error: {cause}\n"


def start_secrets(folder, content):
    """Runs the command of compose's first service, with its volumes as folders."""
    service = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]["secrets"]
    assert ".:/project:ro" in service["volumes"]
    for volume in service["volumes"]:
        (folder / volume.split(":")[1].lstrip("/")).mkdir(parents=True)
    shutil.copy(ROOT / "docker-compose.yml", folder / "project")
    if content is not None:
        (folder / "project/.env").write_bytes(content)
    paths = [folder / path.lstrip("/") for path in service["command"][2:]]
    command = [sys.executable, ROOT / "deploy/make_secrets.py", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stderr


@pytest.mark.parametrize(("content", "cause"), BAD)
def test_a_bad_env_file_stops_compose(tmp_path, content, cause):
    assert start_secrets(tmp_path, content) == (1, f"Error: {cause}\n")


def test_compose_needs_no_env_and_names_what_it_does_not_pass_on(tmp_path):
    assert start_secrets(tmp_path / "none", None) == (0, "")
    content = b"KAVRA_PORT=1\nKAVRA_SIGNUP=off\nKAVRA_OIDC_NAME=x\nKAVRA_SANDBOX=local\nOTHER=1"
    assert start_secrets(tmp_path / "some", content) == (
        0,
        "Warning: KAVRA_SANDBOX in .env has no effect under compose.\n",
    )


def test_a_name_that_an_override_passes_on_is_used(tmp_path):
    (tmp_path / ".env").write_text("KAVRA_HOME=/data")
    assert env_file.unused_by_compose(tmp_path) == ["KAVRA_HOME"]
    (tmp_path / "compose.override.yaml").write_text("environment:\n  - KAVRA_HOME\n")
    assert env_file.unused_by_compose(tmp_path) == []


def test_selinux_is_lifted_only_where_the_host_is_mounted():
    found = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"].items()
    binds = {
        n for n, s in found if any(v.startswith(("$", ".", "/")) for v in s.get("volumes", []))
    }
    lifted = {name for name, s in found if "label:disable" in s.get("security_opt", [])}
    assert lifted == binds == {"worker", "secrets"}


def test_older_names_of_zones_need_nothing_from_the_system():
    zoneinfo.reset_tzpath([])
    try:
        assert zoneinfo.ZoneInfo.no_cache("Asia/Calcutta").key == "Asia/Calcutta"
    finally:
        zoneinfo.reset_tzpath()
    kavra = next(package for package in LOCKED if package["name"] == "kavra")
    assert {"name": "tzdata"} in kavra["dependencies"]


def test_an_old_sqlite_stops_the_start_unless_postgresql_is_used(monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.delenv("KAVRA_DATABASE_URL", raising=False)
    with pytest.raises(ImproperlyConfigured, match=r"needs SQLite 3\.35 or newer"):
        service_urls.database(tmp_path)
    monkeypatch.setenv("KAVRA_DATABASE_URL", "postgres://kavra@127.0.0.1/kavra")
    assert "postgresql" in service_urls.database(tmp_path)["ENGINE"]


@pytest.mark.parametrize("machine", ["x86_64", "arm64"])
def test_every_package_that_a_mac_needs_has_a_wheel(machine):
    mac = {"sys_platform": "darwin", "platform_system": "Darwin", "platform_machine": machine}
    needs, lacking = [{"name": "kavra"}], []
    for need in needs:
        named = (package for package in LOCKED if package["name"] == need["name"])
        package = next(p for p in named if p["version"] == need.get("version", p["version"]))
        extras = (package["optional-dependencies"][extra] for extra in need.get("extra", []))
        for other in chain(package.get("dependencies", []), *extras):
            if other not in needs and (
                "marker" not in other or Marker(other["marker"]).evaluate(mac)
            ):
                needs.append(other)
        fits = rf"-any\.whl$|macosx_\w+_({machine}|universal2)\b"
        if not any(re.search(fits, wheel["url"]) for wheel in package.get("wheels", [])):
            lacking.append(package["name"])
    assert lacking == ["kavra"]


def test_the_stand_in_images_get_one_version_of_each_package():
    pins = runpy.run_path(str(ROOT / "scripts/offline-images"))["locked_requirements"]()
    assert len({pin.partition("==")[0] for pin in pins}) == len(pins)
