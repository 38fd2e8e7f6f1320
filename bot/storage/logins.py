"""Discord allows one gateway login in five seconds, and discord.py spaces them only within a process."""

import time

from sqlalchemy import select, update

from bot.storage.database import Database, insert_if_new
from bot.storage.tables import logins

SPACING_MS = 5500


async def reserve(database: Database) -> float:
    """Take the next free moment to log in, and return the seconds until then."""
    async with database.write() as connection:
        await connection.execute(insert_if_new(connection, logins).values(id=1, next_at_ms=0))
        free: int = (await connection.execute(select(logins.c.next_at_ms).with_for_update())).scalar_one()
        now = int(time.time() * 1000)
        moment = max(free, now)
        await connection.execute(update(logins).values(next_at_ms=moment + SPACING_MS))
    return (moment - now) / 1000
