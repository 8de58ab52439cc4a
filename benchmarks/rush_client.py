"""The client of the `last-seconds` benchmark: sends each request at its planned moment.

It reads the plan as JSON, and prints when each request left. It shares the cores with the server,
so it uses bare sockets and imports little.
"""

import heapq
import json
import re
import selectors
import socket
import sys
import time
from typing import Any

POLL_ADDRESS = re.compile(rb'data-poll="([^"]+)"')
POLL_AFTER = re.compile(rb'data-after="(\d+)"')
REPLY_TIMEOUT_SECONDS = 180


def rush(port: int, due: float, learners: list[dict[str, Any]]) -> list[float]:
    """Sends each learner's `post` at its time `at`, and polls as the page does until `due`."""
    planned = sorted((each["at"], n, each["post"].encode()) for n, each in enumerate(learners))
    sent_at: dict[int, float] = {}
    selector = selectors.DefaultSelector()
    while planned or selector.get_map():
        while planned and planned[0][0] <= time.time():
            _, number, request = heapq.heappop(planned)
            connection = socket.socket()
            connection.connect(("127.0.0.1", port))
            connection.sendall(request)
            sent_at.setdefault(number, time.time())
            selector.register(connection, selectors.EVENT_READ, (connection, number, bytearray()))
        ready = selector.select(planned[0][0] - time.time() if planned else REPLY_TIMEOUT_SECONDS)
        if not ready and not planned:
            raise TimeoutError("the server did not reply")
        for key, _ in ready:
            connection, number, reply = key.data
            if piece := connection.recv(2**16):
                reply += piece
                continue
            selector.unregister(connection)
            connection.close()
            address, after = POLL_ADDRESS.search(reply), POLL_AFTER.search(reply)
            if address and after and time.time() < due:
                poll = learners[number]["poll"].encode().replace(b"ADDRESS", address[1], 1)
                heapq.heappush(planned, (time.time() + int(after[1]) / 1000, number, poll))
    return [sent_at[number] for number in range(len(learners))]


if __name__ == "__main__":
    print(json.dumps(rush(**json.load(sys.stdin))))
