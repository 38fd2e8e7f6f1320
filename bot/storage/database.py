"""Engines and transactions, for SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from typing import Any

from sqlalchemy import URL, Connection, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import AlreadyDone, SetupError, StorageTrouble
from bot.storage.batches import Batches
from bot.storage.prepared import Writes, holding_writes, sqlite_of
from bot.storage.urls import describe as describe
from bot.storage.urls import file_of as file_of
from bot.storage.urls import for_asyncpg
from bot.storage.urls import is_sqlite as is_sqlite
from bot.storage.urls import parse_url as parse_url
from bot.words import Words, joined

Transaction = AsyncConnection  # what the layers above hold, and only hand back

PATIENCE = 10  # seconds to wait for somebody else's lock
QUEUE_PATIENCE = 30  # seconds to wait for a turn at the database
_READERS = 8  # one server may keep three busy: with a look-up, a long change and an export
_UNCHANGED = Words("Nothing was changed.")
_IN_DOUBT = Words("It may not have been saved: check `/status` before you repeat it.")


class NeedsWriter(Exception):
    """A draft tried to write at once."""


def sqlite_engine(url: URL, begin: str, *pragmas: str, connections: int = 1) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=QUEUE_PATIENCE,
        pool_reset_on_return=None,  # saves a thread switch; closing rolls back what was not committed
        hide_parameters=True,
        # The driver would begin only at the first write, after the reads that the write depends on.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        adapter: Any = connection.connection.dbapi_connection
        if not _begun_at_once(adapter.driver_connection._conn, begin):
            adapter.run_async(lambda driver: driver.execute(begin))

    return engine


def _begun_at_once(driver: sqlite3.Connection, begin: str) -> bool:
    """Try to begin on the event loop. Return False if the thread must wait for a lock instead."""
    driver.execute("PRAGMA busy_timeout=0")
    with suppress(sqlite3.OperationalError):
        driver.execute(begin)
    driver.execute(f"PRAGMA busy_timeout={PATIENCE * 1000}")
    return driver.in_transaction


def postgres_engine(url: URL, lock_timeout: int = PATIENCE, **options: Any) -> AsyncEngine:
    url, arguments = for_asyncpg(url, PATIENCE, lock_timeout=f"{lock_timeout}s")
    try:
        return create_async_engine(
            url,
            pool_size=5,
            max_overflow=0,
            pool_timeout=QUEUE_PATIENCE,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args=arguments,
            **options,
        )
    except ImportError:
        raise SetupError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None


class Database:
    """Opens write and read transactions. Readers have their own connections, and never wait for a writer."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self._turn: AbstractAsyncContextManager[None]
        self._batches: Batches | None = None
        self._under_way: set[asyncio.Future[None]] = set()
        if is_sqlite(url):
            durable = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
            self._writer = sqlite_engine(url, "BEGIN IMMEDIATE", *durable, "temp_store=MEMORY")
            self._reader = sqlite_engine(url, "BEGIN", "query_only=ON", connections=_READERS)
            self._turn = asyncio.Lock()  # first come, first served, which the pool does not promise
            self._batches = Batches(self.write, QUEUE_PATIENCE)
        else:
            self._writer = postgres_engine(url)
            self._reader = postgres_engine(url, isolation_level="REPEATABLE READ")
            self._turn = nullcontext()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """Open a transaction that is on disk when the block ends."""
        with _translating_errors(_UNCHANGED), self._tracked():
            async with asyncio.timeout(QUEUE_PATIENCE) as queueing, self._turn:
                queueing.reschedule(None)
                async with self._writer.connect() as connection:
                    await connection.begin()
                    yield connection
                    await _commit(connection)

    @asynccontextmanager
    async def write_together(self) -> AsyncIterator[AsyncConnection]:
        """Like `write`, but the commit may be shared, so no two at once may touch the same rows.

        PostgreSQL shares an fsync among transactions by itself.
        """
        with _translating_errors(_UNCHANGED):
            async with self._batches.join() if self._batches else self.write() as connection:
                yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Open a read-only transaction on one consistent snapshot."""
        with _translating_errors(_UNCHANGED), self._tracked():
            async with self._reader.connect() as connection:
                await connection.begin()
                yield connection

    @asynccontextmanager
    async def draft(self) -> AsyncIterator[tuple[AsyncConnection, Writes]]:
        """Like `read`, but collect the prepared writes, to be made later. Any other raises `NeedsWriter`."""
        async with self.read() as connection:
            with holding_writes() as writes:
                try:
                    yield connection, writes
                except exc.OperationalError as error:
                    if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_READONLY":
                        raise NeedsWriter from None
                    raise

    async def ping(self) -> None:
        async with self.read() as connection:
            await connection.exec_driver_sql("SELECT version_num FROM alembic_version")

    @contextmanager
    def _tracked(self) -> Iterator[None]:
        ended = asyncio.Future[None]()
        self._under_way.add(ended)
        try:
            yield
        finally:
            self._under_way.remove(ended)
            ended.set_result(None)

    async def close(self) -> None:
        """Wait for open transactions, then close. The wait is bounded, as one cancelled twice never ends."""
        if self._batches:
            await self._batches.close()
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=QUEUE_PATIENCE)
        await self._reader.dispose()
        await self._writer.dispose()


async def _commit(connection: AsyncConnection) -> None:
    driver = sqlite_of(connection)
    with _translating_errors(_IN_DOUBT):
        try:
            await connection.commit()
        except Exception:
            if driver and not connection.invalidated:
                driver.rollback()  # SQLite may leave the transaction open, and SQLAlchemy would too
            raise


def insert_if_new(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()


def fault_of(error: Exception) -> str | None:
    """Return the driver's message if the database is at fault, or None if the error is a bug of ours."""
    if isinstance(
        error, exc.IntegrityError | exc.ProgrammingError | sqlite3.IntegrityError | sqlite3.ProgrammingError
    ):
        return None
    if isinstance(error, exc.DBAPIError):
        return str(error.orig)
    if isinstance(error, TimeoutError | exc.TimeoutError):
        return "timeout"
    from_driver = isinstance(error, OSError | sqlite3.Error) or type(error).__module__.startswith("asyncpg")
    return str(error) if from_driver else None


@contextmanager
def _translating_errors(consequence: Words) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, exc.IntegrityError) and "interaction_id" in str(error.orig):
            raise AlreadyDone from None
        fault = fault_of(error)
        if fault is None:
            raise
        advice = Words("Try again in a moment.")
        if "locked" in fault or "timeout" in fault:
            trouble = Words("The database is busy.")
        elif any(sign in fault for sign in ("disk", "space left", "readonly", "read-only")):
            trouble = Words("The bot's disk is full or cannot be written.")
            advice = Words("Tell whoever hosts the bot.")
        else:
            trouble = Words("The database cannot be reached.")
        raise StorageTrouble(joined(" ", [trouble, consequence, advice])) from error
