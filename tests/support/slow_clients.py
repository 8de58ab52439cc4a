"""Clients on a bad network, for a server on loopback that the caller has started."""

import socket
import ssl
from urllib.parse import urlsplit

TOKEN = "a" * 32


def connect(url, certificate=None):
    address, client = urlsplit(url), socket.socket()
    assert address.hostname == "127.0.0.1"
    client.settimeout(30)
    # So that a reply which is not read stays with the server.
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect((address.hostname, address.port))
    if not certificate:
        return client
    context = ssl.create_default_context(cafile=certificate)
    return context.wrap_socket(client, server_hostname=address.hostname)


def head(url, request, headers):
    lines = [f"{request} HTTP/1.1", f"Host: {urlsplit(url).netloc}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode()


def stalled_post(url, certificate=None, size=100):
    """All of a form but its last byte."""
    headers = {
        "Origin": url,
        "Cookie": f"csrftoken={TOKEN}",
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": size,
    }
    client = connect(url, certificate)
    client.sendall(head(url, "POST /language/", headers) + b"a" * (size - 1))
    return client


def stalled_head(url, certificate=None):
    client = connect(url, certificate)
    client.sendall(head(url, "GET /", {})[:-2])
    return client


def stalled_reader(url, certificate=None):
    """Asks for more than the kernel's buffers hold, and reads none of it."""
    client = connect(url, certificate)
    client.sendall(head(url, "GET /static/django_ace/ace/ace.js", {}) * 16)
    return client
