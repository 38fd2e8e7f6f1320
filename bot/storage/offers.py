"""Commands that wait for a choice. They are stored so that their buttons and forms outlive a restart."""

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.prepared import Prepared
from bot.storage.tables import offers

_KEEP = Prepared(insert(offers))
_DROP = Prepared(delete(offers).filter_by(campaign_id=bindparam("campaign"), id=bindparam("offer")))
_WITHDRAW = Prepared(delete(offers).filter_by(campaign_id=bindparam("campaign")))


async def keep(connection: AsyncConnection, campaign: int, offer: int, request: str, time: int) -> None:
    await _KEEP.write(connection, [{"campaign_id": campaign, "id": offer, "at": time, "request": request}])


async def peek(connection: AsyncConnection, campaign: int, offer: int) -> str | None:
    request: str | None = await connection.scalar(
        select(offers.c.request).filter_by(campaign_id=campaign, id=offer)
    )
    return request


async def take(connection: AsyncConnection, campaign: int, offer: int) -> str | None:
    """Delete the offer and return its request. A second press gets None, and so does nothing."""
    request = await peek(connection, campaign, offer)
    await _DROP.write(connection, [{"campaign": campaign, "offer": offer}])
    return request


async def withdraw(connection: AsyncConnection, campaign: int) -> None:
    await _WITHDRAW.write(connection, [{"campaign": campaign}])


async def expire(connection: AsyncConnection, before: int) -> None:
    await connection.execute(delete(offers).where(offers.c.at < before))
