"""Limits the time and the bytes that the gateway spends on slow clients' requests and replies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

IDLE_TIMEOUT_SECONDS = 60
BUDGET_BYTES = 256 * 2**20
# A transfer up to this size does not count, so an ordinary answer is never aborted for space.
SMALL_BYTES = 32 * 2**10


class Transfer:
    """One request body being received, or one reply being sent."""

    def __init__(self, budget: "ByteBudget", timeout: asyncio.Timeout) -> None:
        self._budget, self._timeout = budget, timeout
        self.size = 0

    def progress(self, size: int) -> None:
        """Restarts the idle timeout, and records that `size` bytes are held for the client."""
        self._timeout.reschedule(asyncio.get_running_loop().time() + IDLE_TIMEOUT_SECONDS)
        if size > SMALL_BYTES:
            self._budget.charge(self, size)

    def complete(self) -> None:
        """Protects the transfer from being aborted. Its bytes still count."""
        self._timeout.reschedule(None)
        self._budget.abortable.pop(self, None)

    def abort(self) -> None:
        if not self._timeout.expired():
            self._timeout.reschedule(0)


class ByteBudget:
    """The bytes that one event loop's transfers may hold. Over it, the longest idle is aborted."""

    def __init__(self) -> None:
        self.abortable: dict[Transfer, None] = {}
        """The incomplete transfers that count, longest idle first."""
        self.used = 0

    @asynccontextmanager
    async def transfer(self) -> AsyncIterator[Transfer]:
        """Starts a transfer. The block raises TimeoutError if it is aborted or stays idle."""
        async with asyncio.timeout(IDLE_TIMEOUT_SECONDS) as timeout:
            transfer = Transfer(self, timeout)
            try:
                yield transfer
            finally:
                self._free(transfer)

    def charge(self, transfer: Transfer, size: int) -> None:
        self._free(transfer)
        self.abortable[transfer], transfer.size = None, size
        self.used += size
        while self.used > BUDGET_BYTES:
            idle = next(iter(self.abortable))
            self._free(idle)
            if idle is transfer:
                raise TimeoutError
            idle.abort()

    def _free(self, transfer: Transfer) -> None:
        self.abortable.pop(transfer, None)
        self.used -= transfer.size
        transfer.size = 0
