"""Campaigns at the limits. Each leaves a little room, so that a command can still add something."""

import random
from dataclasses import dataclass

from sqlalchemy import URL, Integer, bindparam, insert, select

from bot.rules.base import Dice, limits
from bot.rules.engine import npcs, scenes, sheet, splitting
from bot.rules.interface import Stacks
from bot.rules.model import Modifier, Settings, Sheet
from bot.rules.model.bestiary import Listing
from bot.rules.model.traits import parse_traits
from bot.service.admin import house
from bot.service.core import Caller, ChangeContext, RulesService
from bot.service.fight import facing, scene
from bot.service.fight.request import Request
from bot.storage import campaigns, tables
from bot.storage.database import Database
from tests.table import caller, stored
from tests.wire.model import Place, User

GM, PLAYER = User("gm", admin=True), User("player")
_PLAYED = 8  # sources that everyone rolls against; their encounters with any more are copied
_LETTERS = "abcdefghij"
_SKILLS = {f"Lore ({a}{b})": 40 for a in _LETTERS for b in _LETTERS}


@dataclass(frozen=True)
class Size:
    settings: Settings
    faced: int  # how many of the sources everyone has faced
    sources: int = limits.SOURCES - 6
    characters: int = limits.CHARACTERS - 4
    npcs: int = limits.NPCS - 6
    modifiers: int = limits.MODIFIERS - 1
    creatures: int = limits.CREATURES - 4
    scenes: int = limits.SCENES - 1
    rounds: int = 1


def _fill(turn: ChangeContext, size: Size) -> None:
    play, stout = turn.play, parse_traits("stout-hearted")
    play.update(settings=size.settings)
    turn.administer("claimed", open=False, gms={turn.caller.user: False})
    for number in range(size.characters):
        scores = {"CL": 20 + number % 40, "WP": 20 + number % 37, "I": 35, "WS": 35, "T": 35}
        made = Sheet(
            f"Hero {number}" if number else "Hans", scores, stout, fate=3, resilience=3, skills=_SKILLS
        )
        sheet.add(play, made, int(PLAYER.id) + number)
    for first in range(0, size.npcs, limits.MOB):
        mob = Sheet(f"Guard {_LETTERS[first // limits.MOB]}", scores, stout, skills=_SKILLS)
        npcs.add(play, mob, min(limits.MOB, size.npcs - first), follower=True)
    for number in range(size.creatures):
        house.list_creature(turn, Listing(f"Beast {number}", rating=5))
    held = tuple(Modifier(-1, reason=f"Curse {number}") for number in range(size.modifiers))
    for character in play.campaign.characters.values():
        play.put(character.but(modifiers=held))


def _split(turn: ChangeContext, channel: int) -> None:
    turn.widen()
    splitting.split(turn.play, turn.state.roster[-channel:][:1], channel)
    turn.go_to(0)


def _frighten(turn: ChangeContext, size: Size, number: int) -> None:
    """Everyone faces the last sources, and Hans all of them. The first is hidden."""
    everyone = number >= size.sources - min(size.faced, _PLAYED)
    request = Request("bear" if number == size.sources - 1 else "troll", None if everyone else "Hans")
    facing.face(turn, request.but(another=True, hidden=number == 0, modifier=-60))


def _break(turn: ChangeContext, size: Size) -> None:
    copied = list(turn.state.here.sources)[-size.faced : -_PLAYED]
    for character in turn.state.cast if copied else ():
        turn.play.put(character.meeting(*(character.encounters[-1].but(source=id) for id in copied)))
    if Stacks.is_in(turn.rules):
        for character in turn.state.roster:
            turn.play.apply(Stacks.of(turn.rules).set_stacks(character, "Broken", 20))


async def _repeat_latest(database: Database, gm: Caller, times: int) -> None:
    """Copy the latest round's history, since playing so many would take minutes."""
    record = await stored(database, gm.place)
    async with database.write() as connection:
        for table in (tables.entries, tables.ledger):
            later = bindparam("later", type_=Integer)
            changed = {"number": table.c.number + later, "interaction_id": -later}
            copy = select(*(changed.get(column.name, column) for column in table.c))
            latest = copy.where(table.c.campaign_id == record.id, table.c.number == record.last_entry)
            copies = [{"later": number} for number in range(1, times + 1)]
            await connection.execute(insert(table).from_select(list(table.c), latest), copies)
        state = record.state.but(here=record.state.here.but(round=record.state.here.round + times))
        await campaigns.save(
            connection, record, record.but(last_entry=record.last_entry + times, state=state)
        )


async def build(url: URL, place: Place, size: Size) -> None:
    """Store a campaign of this size, in the middle of a fight."""
    database = Database(url)
    service = RulesService(database, Dice(random.Random(1)))

    def gm() -> Caller:
        return caller(int(GM.id), int(place.guild_id), int(place.payload()["id"]))

    await service.change(gm(), _fill, size)
    await service.change(gm(), lambda turn: scenes.open_scene(turn.play))
    for channel in range(1, size.scenes):
        await service.change(gm(), _split, channel)
    for number in range(size.sources):
        await service.change(gm(), _frighten, size, number)
    await service.change(gm(), _break, size)
    if size.rounds > 1:
        await service.change(gm(), scene.end_round)
        await _repeat_latest(database, gm(), size.rounds - 2)
    await database.close()
