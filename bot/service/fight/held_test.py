"""The first `/fear`, as it is stored while its welcome card is up, and what that card shows."""

import time

import msgspec

from bot.errors import Refusal
from bot.rules.model import Campaign, Character
from bot.rules.text import names
from bot.service.core import Caller, ChangeContext, RulesService
from bot.service.fight.request import Request, Welcome
from bot.storage import journal, offers


class HeldTest(Request, frozen=True):
    """The request, and what has been pressed since. Its `newcomer` is whoever tried it alone."""

    started: int = 0  # the change that started it, which may have been undone
    open_bestiary: int | None = None  # a checksum of the bestiary when “I'm the GM” closed the campaign

    def tried_by(self, state: Campaign) -> Character | None:
        """Return the character who tried it alone, as long as the scene is no more than that try."""
        tested = [c for c in state.characters.values() if c.encounters or c.waiting]
        if not self.newcomer or (len(tested), len(state.here.sources), state.here.round) != (1, 1, 1):
            return None
        return tested[0] if names.key(tested[0].name) == names.key(self.newcomer.name or "") else None


class WelcomeView(Welcome, frozen=True):
    held: bool = True  # false after seven days, or once a scene has ended
    trying: bool = False  # the scene is only one person's try
    claimed: bool = False  # by “I'm the GM” on this card

    @classmethod
    def of(cls, welcome: Welcome) -> "WelcomeView":
        """Return the view of a card on which nothing has been pressed yet."""
        return cls(**msgspec.structs.asdict(welcome))


async def view(service: RulesService, caller: Caller, offer: int) -> WelcomeView:
    async with service.reading(caller) as turn:
        held = await find(turn, offer)
        waiting = None if held is None or await is_started(turn, held) else held
        return WelcomeView.of(Welcome.at(turn, offer, waiting)).but(
            version=turn.record.last_entry,
            held=held is not None,
            trying=bool(waiting and waiting.tried_by(turn.state)),
            claimed=bool(held and held.open_bestiary is not None),
        )


async def find(turn: ChangeContext, offer: int) -> HeldTest | None:
    stored = await offers.peek(turn.connection, turn.record.id, offer)
    return None if stored is None else msgspec.json.decode(stored, type=HeldTest)


async def require(turn: ChangeContext, offer: int) -> HeldTest:
    if held := await find(turn, offer):
        return held
    raise Refusal("That button's moment has passed. `/help` lists the commands.")


async def keep(turn: ChangeContext, offer: int, held: HeldTest) -> None:
    await offers.take(turn.connection, turn.record.id, offer)
    stored = msgspec.json.encode(held).decode()
    await offers.keep(turn.connection, turn.record.id, offer, stored, int(time.time()))


async def is_started(turn: ChangeContext, held: HeldTest) -> bool:
    found = await journal.page(turn.connection, turn.record.id, held.started + 1, 1) if held.started else []
    return any(not entry.undone for entry in found)


async def trier(turn: ChangeContext, held: HeldTest) -> Character | None:
    """Return the character whose try is all that has been played."""
    return None if await is_started(turn, held) else held.tried_by(turn.state)
