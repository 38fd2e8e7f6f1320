"""What players do about a character of their own: join with it, correct its name, and give it back."""

import time

import msgspec

from bot.errors import Forbidden, Refusal
from bot.rules.base import Value
from bot.rules.engine import sheet
from bot.rules.model import Character, Sheet
from bot.rules.model import events as kinds
from bot.rules.text import names
from bot.service.characters import party
from bot.service.core import Caller, CallerContext, ChangeContext, RulesService
from bot.storage import journal, offers

_RECENT = 50  # of a character's changes, which reach back to a slip


class SecondName(Value, frozen=True):
    """A form that waits for its player to say whether it corrects a character that they have."""

    campaign: int
    id: int
    name: str
    own: list[Character]


def join(turn: ChangeContext, newcomer: Sheet) -> None:
    """Add the caller's character, or correct its scores if they have already joined by that name."""
    own = party.called(turn, newcomer.name)
    if own and own.owner == turn.caller.user:
        party.edit(turn, [own.id], newcomer.but(name=None), None, False)
    else:
        party.add(turn, newcomer, turn.caller.user)


async def join_or_ask(service: RulesService, caller: Caller, newcomer: Sheet) -> SecondName | None:
    """Join, or return a question if the name is new and the caller has a character already."""
    asked: list[SecondName] = []

    async def attempt(turn: ChangeContext) -> None:
        asked.clear()  # a long change may be played again
        if party.called(turn, newcomer.name) or not turn.own:
            join(turn, newcomer)
            return
        name = names.clean_name(newcomer.name or "")
        doubt = SecondName(turn.record.id, turn.play.new_id(), name, turn.own)
        stored = msgspec.json.encode(newcomer).decode()
        await offers.keep(turn.connection, doubt.campaign, doubt.id, stored, int(time.time()))
        asked.append(doubt)

    await service.change(caller, attempt)
    return asked[0] if asked else None


async def settle(turn: ChangeContext, offer: int, character: int) -> None:
    """Put the waiting form on that character or, for 0, add it as another."""
    stored = await offers.take(turn.connection, turn.record.id, offer)
    if stored is None:
        raise Refusal("That choice has been made already, or its moment has passed. Press Join again.")
    newcomer = msgspec.json.decode(stored, type=Sheet)
    if character:
        party.edit(turn, [played(turn, character).id], newcomer, None, False)
    else:
        party.add(turn, newcomer, turn.caller.user)


async def give_back(turn: ChangeContext, character: int) -> None:
    """Leave the caller's character without a player, and waiting for whomever it waited for."""
    found = played(turn, character)
    if not party.may_join(turn):
        raise Forbidden("Only a GM can say who plays a character in this campaign. Ask them.")
    meant = (str(c.after) for _, e in await _edits(turn, found) for c in e.changes if c.what == "meant-for")
    sheet.edit(turn.play, found, Sheet(player_name=next(meant, None)), None)


def all_played(seat: CallerContext) -> list[Character]:
    if not seat.own:
        raise Refusal("You have no character here, so there is nothing to take back.")
    return seat.own


def played(seat: CallerContext, character: int) -> Character:
    found = seat.player_character([character])
    if found.owner != seat.caller.user:
        raise Forbidden("{name} is not your character.", name=found.name)
    return found


async def was_made_by_caller(turn: ChangeContext, character: Character) -> bool:
    """Return whether the caller added the character, and has been its player from the start."""
    for author, edit in await _edits(turn, character):
        if isinstance(edit, kinds.Added):
            return author == turn.caller.user
        if any(change.what == "player" for change in edit.changes):
            break
    return False


async def _edits(
    turn: ChangeContext, character: Character
) -> list[tuple[int | None, kinds.Added | kinds.Edited]]:
    """Return the recent changes to a sheet with their authors, newest first."""
    before = turn.record.last_entry + 1
    return [
        (entry.author, event)
        for entry in await journal.page(turn.connection, turn.record.id, before, _RECENT, character.id)
        for event in reversed(entry.events)
        if isinstance(event, kinds.Added | kinds.Edited) and not entry.undone
        if event.character and event.character.id == character.id
    ]
