import aiosqlite
from sqlalchemy import insert, select

from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.prepared import Prepared
from bot.storage.tables import departures
from tests.conftest import sqlite_url


async def test_a_cursor_collected_late_cannot_disturb_a_later_write(tmp_path, monkeypatch):
    """An open cursor resets its cached statement when it is collected, whoever is using that by then."""
    garbage, make_cursor = [], aiosqlite.Cursor.__init__

    def keep(cursor, *arguments):
        make_cursor(cursor, *arguments)
        garbage.append(cursor)

    class Collecting(dict):
        def __getitem__(self, key):
            garbage.clear()
            return super().__getitem__(key)

    url, statement = sqlite_url(tmp_path / "fearbot.db"), Prepared(insert(departures))
    await migrate(url)
    database = Database(url)
    monkeypatch.setattr(aiosqlite.Cursor, "__init__", keep)
    try:
        async with database.write() as connection:
            await statement.write(connection, [{"server_id": 1, "at": 0}, {"server_id": 2, "at": 0}])
            await connection.execute(select(departures))  # aiosqlite's thread holds on to its last result
            await statement.write(connection, [Collecting(server_id=server, at=0) for server in (3, 4, 5)])
            assert list(await connection.scalars(select(departures.c.server_id))) == [1, 2, 3, 4, 5]
    finally:
        await database.close()
