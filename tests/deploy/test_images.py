"""The two Dockerfiles and the compose file."""

import json
import re
import runpy
import subprocess
import tomllib
from urllib.parse import urlsplit

import pytest
from packaging.markers import Marker
from ruamel.yaml import YAML

from kavra_sandbox.recipes import TORCH
from tests.support.services import SANDBOX_IMAGE, require_docker
from tests.support.stack import ROOT

SERVICES = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]


def mounting(name):
    return {
        service
        for service, config in SERVICES.items()
        if any(name in volume for volume in config.get("volumes", []))
    }


def sandbox_pins(file="requirements.txt"):
    return dict(line.split("==") for line in (ROOT / "sandbox" / file).read_text().split())


def locked_versions(names, python):
    """Returns what uv.lock installs on Linux for these packages, with all that they need."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    machine = {"sys_platform": "linux", "python_full_version": f"{python}.0"}
    kavra = next(package for package in packages if package["name"] == "kavra")
    everything = kavra["dependencies"] + kavra["optional-dependencies"]["torch"]
    needs, found = [need for need in everything if need["name"] in names], {}
    for need in needs:
        if "marker" not in need or Marker(need["marker"]).evaluate(machine):
            named = (package for package in packages if package["name"] == need["name"])
            package = next(p for p in named if p["version"] == need.get("version", p["version"]))
            found[package["name"]] = package["version"]
            needs += [other for other in package.get("dependencies", []) if other not in needs]
    return found


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_the_sandbox_has_the_versions_of_the_lock_file(python):
    names = ["numpy", "pyseccomp", "tzdata", "scipy", "pandas", "matplotlib", "scikit-learn"]
    assert sandbox_pins() == locked_versions(names, python)


def test_torch_is_added_in_the_versions_of_the_lock_file():
    locked = locked_versions(["torch"], "3.11")
    assert f"torch=={locked.pop('torch')}" == TORCH
    for_gpus = ("cuda-", "nvidia-", "triton")
    needed = {name: version for name, version in locked.items() if not name.startswith(for_gpus)}
    assert sandbox_pins("requirements-torch.txt") == needed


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
import importlib.metadata, importlib.util, json, os, sys, numpy.linalg, pyseccomp
print(json.dumps({
    "versions": {name: importlib.metadata.version(name) for name in sys.argv[1:]},
    "compiled": [
        os.access(importlib.util.cache_from_source(module.__file__), os.R_OK)
        for module in [json, numpy.linalg]
    ],
    "kavra": bool(importlib.util.find_spec("kavra_sandbox")),
}))
"""
    docker = ["docker", "run", "--rm", "--read-only", "--network=none", "--user=54321"]
    python = [
        "env",
        "-i",
        "PATH=/usr/local/bin:/usr/bin",
        "python3",
        "-c",
        program,
        *sandbox_pins(),
    ]
    assert json.loads(subprocess.check_output([*docker, SANDBOX_IMAGE, *python])) == {
        "versions": sandbox_pins(),
        "compiled": [True, True],
        "kavra": False,
    }
