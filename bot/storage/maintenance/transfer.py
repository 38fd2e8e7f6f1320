"""A verified copy of everything into another, empty database."""

import hashlib

from sqlalchemy import URL, Table, delete, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError, StorageTrouble
from bot.storage.database import Database, describe, fault_of, file_of, is_sqlite
from bot.storage.maintenance.migrate import migrate
from bot.storage.tables import departures, logins, metadata, servers

_PIECE = 2000
_BOOKKEEPING = (logins, servers, departures)  # what a bot writes though nobody plays


async def transfer(source: URL, target: URL) -> dict[str, int]:
    """Copy every table and return its count of rows. On any difference the target is left as it was."""
    if is_sqlite(source) and not file_of(source).is_file():
        raise SetupError(f"There is no database at {describe(source)}. Check DATABASE_URL.")
    await migrate(source)
    await migrate(target)
    old, new = Database(source), Database(target)
    try:
        async with old.read() as reading, new.write() as writing:
            await _clear(writing, target)
            copied = {table.name: await _copy(table, reading, writing) for table in metadata.sorted_tables}
            for table in metadata.sorted_tables:
                await _carry_last_id(table, reading, writing)
        return copied
    except StorageTrouble as trouble:
        cause = trouble.__cause__
        raise SetupError(
            f"The transfer failed: {fault_of(cause) if isinstance(cause, Exception) else trouble}"
        ) from None
    finally:
        await old.close()
        await new.close()


async def _clear(writing: AsyncConnection, target: URL) -> None:
    if not is_sqlite(target):
        # A bot left running there must not slip a campaign in between the look and the copy.
        names = ", ".join(f'"{table.name}"' for table in metadata.sorted_tables)
        await writing.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
    for table in metadata.sorted_tables:
        if table in _BOOKKEEPING:
            await writing.execute(delete(table))
        elif await writing.scalar(select(func.count()).select_from(table)):
            raise SetupError(
                f"{describe(target)} holds data already, in {table.name}. "
                "Transfer into a database that nobody has played on."
            )


async def _copy(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> int:
    async with reading.stream(select(table)) as rows:
        async for piece in rows.mappings().partitions(_PIECE):
            await writing.execute(insert(table), [dict(row) for row in piece])
    expected = await fingerprint(table, reading)
    if await fingerprint(table, writing) != expected:
        raise SetupError(f"The copy of {table.name} differs from the original, so nothing was transferred.")
    return expected[0]


async def fingerprint(table: Table, connection: AsyncConnection) -> tuple[int, int]:
    """Return the count of rows and the sum of their hashes, which does not depend on their order."""
    count = total = 0
    async with connection.stream(select(table)) as rows:
        async for piece in rows.partitions(_PIECE):
            count += len(piece)
            total += sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in piece)
    return count, total


async def _carry_last_id(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> None:
    """Copy the table's id counter, so that a deleted campaign's buttons never reach a new one."""
    if (column := table.autoincrement_column) is None:
        return
    names = {"table": table.name, "column": column.name}
    sequence = "pg_get_serial_sequence(:table, :column)"
    if reading.dialect.name == "sqlite":
        last = await reading.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :table"), names)
    else:
        counter = await reading.scalar(text(f"SELECT {sequence}"), names)
        last = await reading.scalar(text(f"SELECT last_value FROM {counter}"))
    last = last or await reading.scalar(select(func.max(column)))
    if last and writing.dialect.name == "sqlite":
        await writing.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), names)
        await writing.execute(
            text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), {**names, "last": last}
        )
    elif last:
        await writing.execute(text(f"SELECT setval({sequence}, :last)"), {**names, "last": last})
