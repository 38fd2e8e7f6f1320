"""The statements that every command runs. On SQLite they run at once, on the event loop.

SQLAlchemy takes three or four hops to aiosqlite's thread for each statement, and that thread queues for the
interpreter at each row. Within a transaction no statement waits for a lock or an fsync, so a small one takes
less time than a hop. SQLAlchemy still compiles them, converts their values and names their errors.
Use them for rows that an index finds. More than a few go to the thread after all, and leave the loop free.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import Any

import aiosqlite
from sqlalchemy import Delete, Insert, Select, Update, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

_SQLITE = sqlite.dialect()
_FEW = 32  # rows; while a file is being read in a thread, the loop waits a millisecond at each
_Statement = Insert | Update | Delete | Select[*tuple[Any, ...]]
_Conversions = list[tuple[int, Callable[[Any], Any]]]
Writes = list[tuple["Prepared", list[dict[str, Any]]]]
_held: ContextVar[Writes | None] = ContextVar("held writes", default=None)


@contextmanager
def holding_writes() -> Iterator[Writes]:
    """Collect this task's prepared writes in place of making them. Its reads do not see them."""
    writes: Writes = []
    token = _held.set(writes)
    try:
        yield writes
    finally:
        _held.reset(token)


class Prepared:
    def __init__(self, statement: _Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    async def write(self, connection: AsyncConnection, rows: list[dict[str, Any]]) -> None:
        if not rows:
            return
        if (held := _held.get()) is not None:
            held.append((self, rows))
            return
        driver = sqlite_of(connection)
        if driver is None:
            await connection.execute(self._statement, rows)
        elif len(rows) <= _FEW:
            self._compiled_for(rows[0]).run(driver, rows)
        else:
            compiled = self._compiled_for(rows[0])
            await connection.exec_driver_sql(compiled.sql, compiled.bound(rows))

    async def read(self, connection: AsyncConnection, **values: Any) -> Sequence[Any]:
        if driver := sqlite_of(connection):
            found = self._compiled_for(values).run(driver, [values])
            if len(found) <= _FEW:
                return found
        return (await connection.execute(self._statement, values)).all()

    def _compiled_for(self, values: dict[str, Any]) -> "_Compiled":
        keys = tuple(values)
        if keys not in self._compiled:
            self._compiled[keys] = _Compiled(self._statement, keys)
        return self._compiled[keys]


def sqlite_of(connection: AsyncConnection) -> sqlite3.Connection | None:
    """Return the connection that aiosqlite wraps, or None. Its thread is idle unless it is being awaited."""
    driver = connection.sync_connection.connection.driver_connection if connection.sync_connection else None
    return driver._conn if isinstance(driver, aiosqlite.Connection) else None


class _Compiled:
    def __init__(self, statement: _Statement, keys: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=_SQLITE, column_keys=list(keys))
        self.sql, self._slots = compiled.string, compiled.positiontup or []
        binds = [compiled.binds[slot] for slot in self._slots]
        self._constants = {
            slot: b.value for slot, b in zip(self._slots, binds, strict=True) if not b.required
        }
        self._inward = _conversions([b.type.dialect_impl(_SQLITE).bind_processor(_SQLITE) for b in binds])
        columns = statement.exported_columns
        self._outward = _conversions(
            [column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for column in columns]
        )
        self._row: Any = namedtuple("Row", list(map(str, columns.keys())), rename=True)  # type: ignore[misc]

    def bound(self, rows: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
        whole = [self._constants | row for row in rows] if self._constants else rows
        try:
            return [_converted([row[slot] for slot in self._slots], self._inward) for row in whole]
        except (KeyError, TypeError, ValueError) as error:
            raise exc.StatementError(repr(error), self.sql, None, error, hide_parameters=True) from error

    def run(self, driver: sqlite3.Connection, rows: list[dict[str, Any]]) -> list[Any]:
        bound = self.bound(rows)
        try:
            with closing(driver.cursor()) as cursor:
                if len(bound) > 1:
                    cursor.executemany(self.sql, bound)
                else:
                    cursor.execute(self.sql, bound[0])
                found = cursor.fetchmany(_FEW + 1)
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(self.sql, None, error, sqlite3.Error, True) from error
        return [self._row._make(_converted(list(row), self._outward)) for row in found]


def _conversions(processors: Sequence[Callable[[Any], Any] | None]) -> _Conversions:
    return [(place, convert) for place, convert in enumerate(processors) if convert]


def _converted(values: list[Any], conversions: _Conversions) -> tuple[Any, ...]:
    for place, convert in conversions:
        values[place] = convert(values[place])
    return tuple(values)
