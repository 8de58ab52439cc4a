"""macOS ends a forked child that asks it for proxy settings. Here a stand-in notes the asking."""

import pytest

from tests.support.services import Redis
from tests.support.site import Site, eventually

AS_ON_MACOS = """
import os, sys, types
asked = []
system = sys.modules["_scproxy"] = types.ModuleType("_scproxy")
system._get_proxies = lambda: asked.append(1) or {}
system._get_proxy_settings = lambda: asked.append(1) or {"exclude_simple": False}
real, sys.platform = sys.platform, "darwin"
import urllib.request
sys.platform = real

def in_child():
    asked.clear()
    proxies = urllib.request.getproxies()
    urllib.request.proxy_bypass("localhost")
    print(f"child: asked={bool(asked)} proxy={proxies.get('https')}", flush=True)

os.register_at_fork(after_in_child=in_child)
"""


@pytest.mark.parametrize(
    ("command", "proxy"), [("serve", None), ("worker", None), ("worker", "http://127.0.0.1:9")]
)
def test_a_forked_child_never_asks_the_system(tmp_path, command, proxy):
    (tmp_path / "sitecustomize.py").write_text(AS_ON_MACOS)
    with Redis() as redis, Site(KAVRA_BROKER_URL=redis.url, KAVRA_SLOTS="1") as site:
        site.environment = {
            name: value
            for name, value in site.environment.items()
            if not name.lower().endswith("_proxy")
        } | ({"https_proxy": proxy} if proxy else {})
        site.skip_first_start()
        arguments = [command] + ["--port", str(site.port)] * (command == "serve")
        process = site.start(*arguments, PYTHONPATH=str(tmp_path))
        eventually(lambda: "child: " in process.log, 90)
        assert f"child: asked=False proxy={proxy}" in process.log
