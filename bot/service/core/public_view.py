"""A campaign as anyone may see it, for the cards that change nothing."""

from bot.rules.base import Value
from bot.rules.model import Campaign, Character
from bot.service.core import character_lookup, secrecy
from bot.service.core.caller_context import CallerContext
from bot.storage.campaigns import DEFAULT


class Board(Value, frozen=True):
    """A campaign as anyone may see it."""

    campaign: int
    name: str
    state: Campaign
    character: Character | None = None
    version: int = 0
    members: tuple[Character, ...] = ()  # where `character` stands for a mob

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT


def board(seat: CallerContext, character: str | list[int] | None = None) -> Board:
    state = secrecy.veiled_state(seat.state)
    about = [state.characters[c.id] for c in seat.subject(character)] if character else []
    one, members = character_lookup.as_one(about) if about else None, tuple(about) if about[1:] else ()
    return Board(seat.record.id, seat.record.title, state, one, seat.record.version, members)
