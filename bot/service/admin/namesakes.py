"""`/creature add` with a name that may mean a creature which is listed already."""

import time

import msgspec

from bot.errors import Refusal
from bot.rules.base import Value
from bot.rules.model import Bestiary, Creature, Listing
from bot.rules.model.bestiary import spellings
from bot.rules.text import names
from bot.service.admin import house
from bot.service.core import Caller, ChangeContext, Outcome, RulesService
from bot.storage import offers
from bot.words import Words


class Namesake(Value, frozen=True):
    """A listing that waits for the GM to say whether it is for the `listed` creature."""

    campaign: int
    id: int
    listed: str
    listing: Listing
    size: str | None
    corruption: str | None


async def add_or_ask(
    service: RulesService, caller: Caller, listing: Listing, size: str | None, corruption: str | None
) -> Outcome | Namesake:
    asked: list[Namesake] = []

    async def attempt(turn: ChangeContext) -> None:
        asked.clear()  # a long change may be played again
        turn.require_gm(Words("Only a GM can change the bestiary."))
        listed = _namesake(turn.bestiary, names.clean_name(listing.name))
        if listed is None:
            house.add_creature(turn, listing, size, corruption)
            return
        doubt = Namesake(turn.record.id, turn.play.new_id(), listed.name, listing, size, corruption)
        stored = msgspec.json.encode(doubt).decode()
        await offers.keep(turn.connection, doubt.campaign, doubt.id, stored, int(time.time()))
        asked.append(doubt)

    outcome = await service.change(caller, attempt)
    return asked[0] if asked else outcome


async def settle(turn: ChangeContext, offer: int, listed: bool) -> None:
    turn.require_gm(Words("Only a GM can change the bestiary."))
    stored = await offers.take(turn.connection, turn.record.id, offer)
    if stored is None:
        raise Refusal(
            "That choice has been made already, or its moment has passed. Use `/creature add` again."
        )
    doubt = msgspec.json.decode(stored, type=Namesake)
    listing = doubt.listing.but(name=doubt.listed) if listed else doubt.listing
    house.add_creature(turn, listing, doubt.size, doubt.corruption)


def _namesake(bestiary: Bestiary, name: str) -> Creature | None:
    """Return the creature of which a new name is a form, such as the plural. An alias is another word."""
    if names.key(bestiary.entry(name).name) in bestiary.named():
        return None
    alike = (creature for creature in bestiary.own.values() if names.key(name) in spellings(creature.name))
    return bestiary.exactly(name) or next(alike, None)
