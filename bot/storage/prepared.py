"""The statements that every command runs.

SQLAlchemy takes three or four hops to aiosqlite's thread for each statement, and the hops are most of a
command's time. These are compiled by SQLAlchemy once, then handed to aiosqlite directly.
Use them for integers, booleans and text, which need no conversion.
"""

from collections.abc import Sequence
from typing import Any

import aiosqlite
from sqlalchemy import Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    def __init__(self, statement: Insert | Update | Delete | Select[*tuple[Any, ...]]) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], SQLCompiler] = {}

    async def write(self, connection: AsyncConnection, rows: list[dict[str, Any]]) -> None:
        if not rows:
            return
        driver = _aiosqlite(connection)
        if driver is None:
            await connection.execute(self._statement, rows)
        elif len(rows) == 1:
            await driver.execute_fetchall(self._for(rows[0]).string, rows[0])
        else:
            cursor = await driver.executemany(self._for(rows[0]).string, rows)
            # Left open, it would reset the cached statement when collected, perhaps under a later write.
            await cursor.close()

    async def read(self, connection: AsyncConnection, **values: Any) -> Sequence[Sequence[Any]]:
        if driver := _aiosqlite(connection):
            compiled = self._for(values)
            return list(await driver.execute_fetchall(compiled.string, compiled.construct_params(values)))
        return (await connection.execute(self._statement, values)).all()

    def _for(self, values: dict[str, Any]) -> SQLCompiler:
        keys = tuple(values)
        if keys not in self._compiled:
            self._compiled[keys] = self._statement.compile(dialect=_SQLITE, column_keys=list(keys))
        return self._compiled[keys]


def _aiosqlite(connection: AsyncConnection) -> aiosqlite.Connection | None:
    driver = connection.sync_connection.connection.driver_connection if connection.sync_connection else None
    return driver if isinstance(driver, aiosqlite.Connection) else None
