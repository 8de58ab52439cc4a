from pathlib import Path

from ruamel.yaml import YAML

COMPOSE = Path(__file__).parents[3] / "docker-compose.yml"


def test_the_worker_builds_links_with_the_same_address_as_the_site():
    services = YAML(typ="safe").load(COMPOSE)["services"]
    web, worker = (services[name]["command"][-1].split(";")[0] for name in ("web", "worker"))
    assert web == worker
    assert web.startswith("export KAVRA_URL=")
