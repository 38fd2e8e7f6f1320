"""One SQLite commit, and so one fsync, for all the changes that are waiting together."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.prepared import sqlite_of

_MOST = 32  # changes to a commit; the first waits for the last


@dataclass
class _Change:
    turn: asyncio.Future[AsyncConnection] = field(default_factory=asyncio.Future)
    failure: asyncio.Future[BaseException | None] = field(default_factory=asyncio.Future)
    committed: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def lose(self, error: BaseException) -> None:
        """Pass the batch's error to the change, unless it has already failed with its own."""
        awaited = self.committed if self.turn.done() else self.turn
        if not awaited.done():
            awaited.set_exception(error)


class Batches:
    """Runs waiting changes in one transaction, which a separate task owns so that no change can end it."""

    def __init__(
        self, transaction: Callable[[], AbstractAsyncContextManager[AsyncConnection]], patience: float
    ) -> None:
        self._transaction, self._patience = transaction, patience
        self._waiting: deque[_Change] = deque()
        self._writing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def join(self) -> AsyncIterator[AsyncConnection]:
        """Queue for a savepoint in the next batch. The block ends only once the batch is on disk."""
        change = _Change()
        self._waiting.append(change)
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        try:
            async with asyncio.timeout(self._patience):
                connection = await change.turn
            yield connection
        except BaseException as error:
            change.committed.cancel()
            if not change.failure.cancelled():
                change.failure.set_result(error)
            raise
        if not change.failure.cancelled():
            change.failure.set_result(None)
        await change.committed

    async def close(self) -> None:
        """Fail the changes that have not begun, and let the current batch finish."""
        while self._waiting:
            self._waiting.pop().lose(ConnectionError("the database has been closed"))
        if self._writing:
            await asyncio.wait([self._writing])

    async def _write_all(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST))]
            try:
                async with self._transaction() as connection:
                    for change in batch:
                        if not change.turn.cancelled():
                            await _in_savepoint(connection, change)
            except Exception as error:
                for change in batch:
                    change.lose(error)
            else:
                for change in batch:
                    if not change.committed.cancelled():
                        change.committed.set_result(None)


async def _in_savepoint(connection: AsyncConnection, change: _Change) -> None:
    driver = sqlite_of(connection)
    assert driver is not None
    driver.execute("SAVEPOINT change")
    change.turn.set_result(connection)
    failure = await change.failure
    # SQLite gives up the whole transaction on some errors, such as a full disk.
    if connection.invalidated or not driver.in_transaction:
        raise ConnectionError(f"the transaction was lost: {getattr(failure, 'orig', failure)!r}")
    if failure:
        driver.execute("ROLLBACK TO change")
    driver.execute("RELEASE change")
