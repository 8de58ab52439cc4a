"""Bounds how long, and in how many bytes, slow clients' requests and replies are held."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SILENT_SECONDS = 60
ROOM_BYTES = 256 * 2**20
# Up to this size a transfer takes no room, so nothing can crowd out an ordinary answer.
SMALL_BYTES = 32 * 2**10


class Transfer:
    def __init__(self, room: "Room", timeout: asyncio.Timeout) -> None:
        self._room, self._timeout = room, timeout
        self.size = 0

    def moved(self, size: int) -> None:
        """Notes a sign of life from the client, and how many bytes are held for it."""
        self._timeout.reschedule(asyncio.get_running_loop().time() + SILENT_SECONDS)
        if size > SMALL_BYTES:
            self._room.hold(self, size)

    def complete(self) -> None:
        """It keeps its room, but cannot be broken off any more."""
        self._timeout.reschedule(None)
        self._room.moving.pop(self, None)

    def break_off(self) -> None:
        if not self._timeout.expired():
            self._timeout.reschedule(0)


class Room:
    """When it is full, the transfer that has been silent longest goes. For one event loop."""

    def __init__(self) -> None:
        self.moving: dict[Transfer, None] = {}
        """Those that hold room and are not complete, longest silent first."""
        self.used = 0

    @asynccontextmanager
    async def transfer(self) -> AsyncIterator[Transfer]:
        """Raises TimeoutError where it is broken off."""
        async with asyncio.timeout(SILENT_SECONDS) as timeout:
            transfer = Transfer(self, timeout)
            try:
                yield transfer
            finally:
                self._free(transfer)

    def hold(self, transfer: Transfer, size: int) -> None:
        self._free(transfer)
        self.moving[transfer], transfer.size = None, size
        self.used += size
        while self.used > ROOM_BYTES:
            silent = next(iter(self.moving))
            self._free(silent)
            if silent is transfer:
                raise TimeoutError
            silent.break_off()

    def _free(self, transfer: Transfer) -> None:
        self.moving.pop(transfer, None)
        self.used -= transfer.size
        transfer.size = 0
