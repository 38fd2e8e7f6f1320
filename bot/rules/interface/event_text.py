"""What an event comes to in words, and the phrases that every rule set's tellings share."""

from bot.rules.base import Roll, Value
from bot.rules.interface import success_levels
from bot.rules.model import Event, RollBreakdown
from bot.rules.model.modifier import in_working, unrolled
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, DiceText, Plural, Term, Verbatim, Words, figure, joined, signed


class EventText(Value, frozen=True):
    sentence: Words  # whole, with the character's name in bold
    dice: Words = NOTHING
    duration: Roll | None = None  # the roll for how long it lasts
    result: str = ""  # of a fear test: a condition's name
    heading: Words | None = None  # for someone whom it leaves with nothing gripping them
    cause: Words | None = None  # in a ledger, where the sentence would not do
    gain: Words = NOTHING  # the roll for the points that it moves
    tested: bool = False  # it tells a test that has no `result`, and that can be taken back
    says_points: bool = False  # the sentence gives the points that it moves
    roll: int = 0  # the d100 of the test that it tells; 0 where there was none, or it is hidden
    reminder: Words = NOTHING  # for the event's own card alone
    brief: Words | None = None  # on the board, beside the character's name and before any die


def name_of(event: Event) -> str:
    return event.character.name if event.character else ""


def source_of(event: Event) -> Words:
    return Term(event.source.name) if event.source else Words("the GM's ruling")


def roll_of(working: RollBreakdown | None) -> int:
    """Return the test's d100, or 0 where there was none or it is hidden."""
    return working.test.total if working and working.test else 0


def lasting(condition: str, rounds: int) -> Words:
    if not rounds:
        return Term(condition)
    return Plural("{state} for {count} round", "{state} for {count} rounds", rounds, state=Term(condition))


def dice_of(working: RollBreakdown | None, *asides: Words, source: Words = NOTHING) -> Words:
    """Return a test's dice and figures in words, or nothing where they are hidden."""
    if working is None:
        return NOTHING
    if working.counts_levels and working.test:
        return success_levels.dice_of(working)
    test, rolled = working.test, working.rolled
    parts = [
        _test(working, test, source) if test else unrolled(working.aids),
        Words("rolled at the table") if test and test.typed else None,
        _adjustments(working),
        *asides,
        rolled and Words("that gives {result}, but the worse state stays", result=Term(rolled)),
    ]
    return joined(" · ", parts)


def ip_rolled(working: RollBreakdown | None) -> Words:
    roll = working.insanity if working else None
    return Words("Insanity Points: {roll}", roll=shown(roll)) if roll else NOTHING


def shown(roll: Roll) -> Words:
    if len(roll.faces) > 1:
        return Words(
            "{total} on {dice} ({faces})", total=roll.total, dice=DiceText(roll.dice), faces=faces(roll)
        )
    return Words("{total} on a {dice}", total=roll.total, dice=DiceText(roll.dice))


def thrown(roll: Roll) -> Words:
    shape = "{dice}: {faces} = {total}" if len(roll.faces) > 1 else "{dice}: {total}"
    return Verbatim(shape, dice=DiceText(roll.dice), faces=faces(roll), total=roll.total)


def faces(roll: Roll) -> Words:
    each = (f"~~{face}~~" if place in roll.dropped else str(face) for place, face in enumerate(roll.faces))
    return Verbatim(", ".join(each))


def _test(working: RollBreakdown, roll: Roll, source: Words) -> Words:
    target, slots = working.target, {"roll": roll.total, "stat": full_name(working.stat)}
    if working.rating is not None:
        return Words(
            "Rolled {roll} + {source} {rating} − {stat} {score} = {value}",
            source=source or Words("Fear Rating"),
            rating=working.rating,
            score=target if target >= 0 else Verbatim("({})", figure(target)),
            value=figure(roll.total + working.rating - target),
            **slots,
        )
    if working.stat and working.passed:
        return Words("Rolled {roll} against {stat} {score}: passed", score=figure(target), **slots)
    if working.stat:
        return Words("Rolled {roll} against {stat} {score}: failed", score=figure(target), **slots)
    if target:
        return Words("Rolled {roll} on a {chance}% chance", roll=roll.total, chance=target)
    return Words("Rolled {roll} on the d100", roll=roll.total)


def _adjustments(working: RollBreakdown) -> Words:
    helps = [
        working.modifier and Words("{amount} modifier", amount=signed(working.modifier)),
        working.bonus and Words("{amount} stout-hearted", amount=signed(working.bonus)),
        *in_working(working.aids),
    ]
    stat = full_name(working.stat)
    parts = (
        [Words("that is {sum}", sum=joined(" ", [stat, working.score, *filter(None, helps)]))]
        if any(helps)
        else []
    )
    if working.stand_in:
        parts.append(Words("{stat} stands in for {missing}", stat=full_name(working.stand_in), missing=stat))
    return joined(" · ", parts)
