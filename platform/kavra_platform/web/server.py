"""`kavra serve`: gets the database ready, then hands over to the web server."""

import gc
import multiprocessing
import os
import resource
import signal
import socket
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import click
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from kavra_sandbox import Sandbox

from ..accounts.first_admin import new_setup_token
from ..authoring.bundled import sync_bundled
from ..campus.environment import is_secure_url
from ..core import environment, pool
from ..core.forking import disable_system_proxy_lookup
from ..core.migrate import migrate
from ..core.setting_names import unknown_names
from ..grading import embedded
from ..grading.health import forget_this_host
from ..operations import counters
from .gateway import Gateway
from .middleware.sizes import largest_body

# Idle connections count too, and every open browser keeps a few.
CONNECTIONS = 4096
# Each connection may also have a temporary file. macOS allows no more than this.
OPEN_FILES = 10240


def _claim_port(host: str, port: int) -> str:
    """Returns the address to bind, if the port is free. Granian would silently share a busy one."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((str(address[0]), port), family=family).close()
        # Granian listens only seconds from now. Holding the UDP port keeps a second Kavra out.
        with socket.socket(family, socket.SOCK_DGRAM) as claim:
            claim.bind((str(address[0]), port))
            claim.detach()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from None
    return str(address[0])


def _announce(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    public = environment.public_url()
    url = public.geturl() if public else f"http://{name}:{port}"
    settings.KAVRA_SITE_URL = url
    click.echo(f"Kavra is at {url}/")
    if token := new_setup_token():
        link = url + reverse("first_admin", args=[token])
        click.echo(f"Make the first admin with this one-time link: {link}")
    if everywhere and not public:
        click.echo(
            "For other machines to connect, set KAVRA_URL to the address they use.", err=True
        )
    if public and not is_secure_url(url):
        click.echo("KAVRA_URL is not https, so passwords cross the network unprotected.", err=True)
    for unknown in unknown_names():
        click.echo(f"{unknown} is not a setting, and is ignored.", err=True)


def _exit_with_parent() -> None:
    """Ends the web process when its parent is killed, so that the port is freed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _stop_cleanly(told_to_stop: Connection) -> None:
    """Stops grading and saves the counters at shutdown.

    Granian has no shutdown hook in the web process, but Python waits for this non-daemon thread.
    """
    while threading.main_thread().is_alive() and not told_to_stop.poll(0.25):
        pass
    embedded.stop()
    # The main thread ends after the last request.
    threading.main_thread().join()
    counters.save()


def _allow_open_files() -> None:
    """Raises the limit on open files, since one class's browsers use up the usual 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def get_ready(host: str, port: int) -> str:
    """Checks the port and the sandbox, and migrates. Returns the address to bind."""
    address = _claim_port(host, port)
    if not settings.KAVRA_BROKER_URL:
        with Sandbox() as sandbox:
            sandbox.start()
    migrate()
    if not settings.KAVRA_BROKER_URL:
        forget_this_host()
    return address


def serve(address: str, port: int, in_web_process: Callable[[], None] = lambda: None) -> None:
    told_to_stop, tell = multiprocessing.Pipe(duplex=False)

    class Server(Granian):  # type: ignore[valid-type, misc]
        def shutdown(self, exit_code: int = 0) -> None:
            # At once: a slow client may hold the web process until it is killed.
            tell.send(None)
            super().shutdown(exit_code)

    def load(_: str) -> Any:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        pool.open_pool(pool.WEB_CONNECTIONS)
        pool.start_health_checks()
        from .wsgi import application

        threading.Thread(target=_stop_cleanly, args=[told_to_stop]).start()
        in_web_process()
        # The collector need not look at Django again and again.
        gc.freeze()
        return Gateway(application, largest_body())

    connections.close_all()
    _allow_open_files()
    disable_system_proxy_lookup()
    # The web process must inherit the loaded Django, and no thread has been started yet.
    multiprocessing.set_start_method("fork", force=True)
    server = Server(
        "kavra_platform.web.wsgi",
        address=address,
        port=port,
        # RSGI would take a whole reply into memory for a client that does not read it.
        interface=Interfaces.ASGINL,
        # With HTTP/2, one connection could hold hundreds of requests.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 2**10),
        backpressure=CONNECTIONS,
        backlog=CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=embedded.GRACE_SECONDS + 4,
        log_level=LogLevels.error,
        # Through Django's handler, which keeps secrets out.
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},
    )
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # Granian takes a closed terminal for a reload, and would go on unseen.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, server.signal_handler_interrupt))
    server.serve(target_loader=load)


def run_server(host: str, port: int) -> None:
    # Until Granian handles signals, SIGTERM exits, which rolls back an open transaction.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    address = get_ready(host, port)
    sync_bundled()
    _announce(host, port)
    serve(address, port)
