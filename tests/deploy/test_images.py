"""The two Dockerfiles and the compose file."""

import json
import re
import runpy
import subprocess
import tomllib
from urllib.parse import urlsplit

import pytest
from ruamel.yaml import YAML

from tests.support.services import SANDBOX_IMAGE, require_docker
from tests.support.stack import ROOT

SERVICES = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]


def mounting(name):
    return {
        service
        for service, config in SERVICES.items()
        if any(name in volume for volume in config.get("volumes", []))
    }


def sandbox_pins():
    return dict(
        line.split("==") for line in (ROOT / "sandbox/requirements.txt").read_text().split()
    )


def test_the_sandbox_has_the_versions_of_the_lock_file():
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    # The first of each name: the later numpy is only for Pythons that this one has no wheel for.
    locked = {p["name"]: p["version"] for p in reversed(packages)}
    assert sandbox_pins() == {name: locked[name] for name in ("numpy", "pyseccomp")}


def test_only_the_worker_mounts_the_docker_socket():
    assert mounting("docker.sock") == {"worker"}


def test_each_service_mounts_only_its_own_secrets():
    assert mounting("app-secrets") == {"secrets", "web", "worker"}
    assert mounting("postgres-secrets") == {"secrets", "postgres"}
    assert mounting("redis-secrets") == {"secrets", "redis"}


def test_only_web_is_published_and_by_default_on_loopback():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert all(port.startswith("${KAVRA_ADDRESS:-127.0.0.1}:") for port in SERVICES["web"]["ports"])


def test_the_worker_does_not_wait_for_web_which_waits_for_it():
    assert "web" not in SERVICES["worker"]["depends_on"]


@pytest.mark.parametrize("name", ["web", "worker", "postgres", "redis"])
def test_a_lasting_service_is_checked_and_restarted(name):
    assert SERVICES[name]["healthcheck"]["test"]
    assert SERVICES[name]["restart"] == "unless-stopped"


def test_the_stand_ins_have_the_versions_of_the_default_images():
    stand_in = runpy.run_path(str(ROOT / "scripts/offline-images"))
    files = ["Dockerfile", "sandbox/Dockerfile", "docker-compose.yml"]
    text = "".join((ROOT / name).read_text() for name in files)
    assert set(re.findall(r"IMAGE(?:=|:-)((?:python|postgres):[\w.-]+)", text)) == {
        f"python:{stand_in['PYTHON_VERSION']}-slim-{stand_in['SUITE']}",
        f"postgres:{stand_in['POSTGRES_VERSION']}",
    }


def make_secrets(root):
    for name in ["app", "postgres", "redis"]:
        (root / name).mkdir(parents=True, exist_ok=True)
    runpy.run_path(str(ROOT / "deploy/make_secrets.py"))["main"](root)
    return {str(path.relative_to(root)): path.read_text() for path in root.glob("*/*")}


def test_secrets_differ_between_installations_and_survive_a_restart(tmp_path):
    first = make_secrets(tmp_path / "one")
    assert make_secrets(tmp_path / "one") == first
    assert not set(make_secrets(tmp_path / "other").values()) & set(first.values())


def test_the_urls_carry_the_passwords_of_the_servers(tmp_path):
    made = make_secrets(tmp_path)
    assert urlsplit(made["app/database_url"]).password == made["postgres/password"]
    assert f"requirepass {urlsplit(made['app/broker_url']).password}" == made["redis/redis.conf"]


def test_any_user_of_the_sandbox_image_gets_compiled_numpy_and_no_kavra():
    require_docker()
    program = """
import importlib.metadata, importlib.util, json, os, numpy.linalg, pyseccomp
print(json.dumps({
    "versions": {name: importlib.metadata.version(name) for name in ["numpy", "pyseccomp"]},
    "compiled": [
        os.access(importlib.util.cache_from_source(module.__file__), os.R_OK)
        for module in [json, numpy.linalg]
    ],
    "kavra": bool(importlib.util.find_spec("kavra_sandbox")),
}))
"""
    docker = ["docker", "run", "--rm", "--read-only", "--network=none", "--user=54321"]
    python = ["env", "-i", "PATH=/usr/local/bin:/usr/bin", "python3", "-c", program]
    assert json.loads(subprocess.check_output([*docker, SANDBOX_IMAGE, *python])) == {
        "versions": sandbox_pins(),
        "compiled": [True, True],
        "kavra": False,
    }
