"""2nd edition's own kinds of event, and their words."""

from typing import assert_never

from msgspec import field

from bot.rules.base import IfSeen, Public, limits
from bot.rules.interface import EventText, dice_of, name_of, source_of
from bot.rules.interface.event_text import roll_of
from bot.rules.model import Event, RollBreakdown
from bot.rules.model.events import Costly
from bot.words import Term, Words


class Tested(Costly, frozen=True, tag="tested"):
    condition: Public[limits.Label] = field(default="", name="result")
    eased_by: IfSeen[limits.Note] = field(default="", name="note")  # the trait that made Terror only Fear
    working: IfSeen[RollBreakdown | None] = None


class Retested(Tested, frozen=True, tag="retested"): ...


class Escaped(Event, frozen=True, tag="escaped"): ...


SecondEditionEvent = Tested | Retested | Escaped


def tell(event: SecondEditionEvent) -> EventText:
    who = {"name": name_of(event), "source": source_of(event)}
    match event:
        case Retested():
            words = Words(
                "**{name}** tests again for {source}: {result}", result=Term(event.condition), **who
            )
            return _test(
                event, words, Words("tests again for {source}: {result}", result=Term(event.condition), **who)
            )
        case Tested():
            words = Words("**{name}** faces {source}: {result}", result=Term(event.condition), **who)
            return _test(event, words, Words("faces {source}: {result}", result=Term(event.condition), **who))
        case Escaped():
            return EventText(
                Words("**{name}** is out of sight of {source}", **who), heading=Words("Out of sight")
            )
    assert_never(event)


def _test(event: Tested, sentence: Words, cause: Words) -> EventText:
    asides = [Words("fearless, so only Fear")] if event.eased_by else []
    dice = dice_of(event.working, *asides)
    return EventText(sentence, dice, result=event.condition, cause=cause, roll=roll_of(event.working))
