"""What 1st edition keeps on an encounter and in history, and the states that follow from it."""

from collections.abc import Iterable

from bot.rules.base import EditionState, IfSeen, Public, limits
from bot.rules.interface import Condition, EventText, dice_of, name_of, source_of
from bot.rules.interface.event_text import ip_rolled, roll_of
from bot.rules.model import Character, Encounter, RollBreakdown
from bot.rules.model.events import Costly
from bot.words import Term, Words

UNSHAKEN = Condition("Unshaken", 0, orders=Words("Acts as usual."))
FRIGHTENED = Condition(
    "Frightened",
    0.5,
    orders=Words("Cannot move, fight or act. May parry, but not dodge. Tests again next round."),
    conduct="freezes",
)
TERRIFIED = Condition(
    "Terrified",
    1,
    orders=Words("Drops everything, counts as prone and cannot defend, until it is destroyed or leaves."),
    conduct="cowers",
)


class Reaction(EditionState, frozen=True, tag="1e.reaction"):
    """How a character took one source, and what a retest needs."""

    state: Public[limits.Label] = UNSHAKEN.name
    terror: IfSeen[bool] = False  # the test was for Terror
    modifier: IfSeen[limits.Modifier] = 0


class Tested(Costly, frozen=True, tag="1e-tested"):
    state: Public[limits.Label] = UNSHAKEN.name
    again: Public[bool] = False
    working: IfSeen[RollBreakdown | None] = None


def in_state(character: Character, *names: str) -> list[Encounter]:
    """Return the character's encounters that have left them in one of these states."""
    return [met for met in character.encounters if met.of(Reaction).state in names]


def put_in(character: Character, encounters: Iterable[Encounter], name: str) -> Character:
    return character.meeting(*(met.holding(met.of(Reaction).but(state=name)) for met in encounters))


def tell(event: Tested) -> EventText:
    slots = {"name": name_of(event), "source": source_of(event), "result": Term(event.state)}
    if event.again:
        sentence, cause = Words("**{name}** tests again for {source}: {result}", **slots), None
    else:
        sentence, cause = (
            Words("**{name}** faces {source}: {result}", **slots),
            Words("faces {source}: {result}", **slots),
        )
    made = event.working
    return EventText(
        sentence, dice_of(made), result=event.state, cause=cause, gain=ip_rolled(made), roll=roll_of(made)
    )
