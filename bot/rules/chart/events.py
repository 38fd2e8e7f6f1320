"""The chart's own kinds of event, and their words."""

import re
from typing import Self, assert_never

from msgspec import field

from bot.rules.base import IfSeen, Public, Roll, limits
from bot.rules.interface import EventText, dice_of, name_of, source_of
from bot.rules.interface.event_text import ip_rolled, lasting, roll_of
from bot.rules.model import Event, RollBreakdown
from bot.rules.model.events import Costly
from bot.rules.model.roll_breakdown import PASSED
from bot.words import NOTHING, Term, Words


class Faced(Costly, frozen=True, tag="faced"):
    row: Public[limits.Label] = field(default="", name="result")
    rounds: Public[limits.Tally] = field(default=0, name="count")
    working: IfSeen[RollBreakdown | None] = None


class Approached(Costly, frozen=True, tag="approached"):
    working: IfSeen[RollBreakdown | None] = None

    def without_gains(self) -> Self:
        return self.but(ip=0, working=None)  # its only dice are for the points


class Engaged(Costly, frozen=True, tag="engaged"):
    working: IfSeen[RollBreakdown | None] = None

    def without_gains(self) -> Self:
        return self.but(ip=0, working=None)


class NerveTested(Event, frozen=True, tag="nerve"):
    verdict: Public[limits.Label] = field(default="", name="result")
    working: IfSeen[RollBreakdown | None] = None


ChartEvent = Faced | Approached | Engaged | NerveTested


def tell(event: ChartEvent) -> EventText:
    who = {"name": name_of(event), "source": source_of(event)}
    # Less its number, or "Dragon 2" would run into its rating.
    creature = Term(re.sub(r" [0-9]+\Z", "", event.source.name)) if event.source else NOTHING
    dice = dice_of(event.working, source=creature)
    gain = ip_rolled(event.working)
    match event:
        case Faced():
            words = Words(
                "**{name}** faces {source}: {result}", result=lasting(event.row, event.rounds), **who
            )
            cause = Words("faces {source}: {result}", result=Term(event.row), **who)
            return EventText(
                words,
                dice,
                event.working.duration if event.working else None,
                event.row,
                cause=cause,
                gain=gain,
                roll=roll_of(event.working),
            )
        case Approached():
            cause = Words("approaches {source}", **who)
            return EventText(Words("**{name}** approaches {source}", **who), dice, cause=cause, gain=gain)
        case Engaged():
            cause = Words("is engaged by {source}", **who)
            return EventText(Words("**{name}** is engaged by {source}", **who), dice, cause=cause, gain=gain)
        case NerveTested() if event.verdict == PASSED:
            return EventText(Words("**{name}** stands firm", **who), dice, roll=roll_of(event.working))
        case NerveTested():
            words = Words("**{name}** must flee at the first chance", **who)
            return EventText(words, dice, roll=roll_of(event.working))
    assert_never(event)


def thrown(roll: Roll | None) -> Roll | None:
    """Return the roll if it had dice. A flat number needs no record."""
    return roll if roll and roll.faces else None
