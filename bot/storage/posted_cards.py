"""Where a campaign's cards are in Discord, so that they can still be corrected after a restart."""

from sqlalchemy import bindparam, delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.prepared import Prepared
from bot.storage.tables import campaigns, posted_cards

_LOAD = Prepared(select(posted_cards.c.details).filter_by(campaign_id=bindparam("campaign")))


async def load(connection: AsyncConnection, campaign: int) -> str | None:
    return next((row.details for row in await _LOAD.read(connection, campaign=campaign)), None)


async def save(connection: AsyncConnection, campaign: int, details: str) -> None:
    """Replace what is stored. A campaign that has been deleted is passed over."""
    await connection.execute(delete(posted_cards).filter_by(campaign_id=campaign))
    row = select(campaigns.c.id, literal(details)).filter_by(id=campaign)
    await connection.execute(insert(posted_cards).from_select(["campaign_id", "details"], row))
