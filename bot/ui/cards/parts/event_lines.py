"""One event on a card: what happened, and the dice behind it."""

from collections.abc import Sequence

from bot.rules.interface import RuleSet, Track, event_text, registry
from bot.rules.model import Campaign, Character, Event, modifier
from bot.rules.model.events import Retracted
from bot.rules.narration.facts import Fact
from bot.rules.narration.sentences import tell
from bot.ui.text import dotted, plain, said, say, small
from bot.words import Plural, Term, Words, all_of, joined


def sentence(event: Event, after: str = "", *, with_dice: bool = True) -> str:
    told = tell(event)
    words = dotted(said(told.sentence), "" if told.says_points else moved(event.gains), after)
    return above_dice(words, event) if with_dice else words


def told(fact: Fact, *, with_dice: bool = True, words: str | None = None) -> str:
    """Return a fact's sentence (or other `words`) with its cost, then any refund, and last its dice."""
    telling = fact.text
    if words is None and telling.says_points:
        parts = [said(telling.sentence), *(points_held(key, *total) for key, total in _totals(fact).items())]
    else:
        parts = [said(telling.sentence) if words is None else words, cost(fact)]
    working, reminder = (dice_in(telling), said(telling.reminder)) if with_dice else ("", "")
    return "\n".join(filter(None, [dotted(*parts), refund(fact), reminder, working and small(working)]))


def cost(fact: Fact) -> str:
    """Return the points that a fact moved, with the total that they then came to."""
    totals = _totals(fact)
    return dotted(*(change(key, points, totals.get(key)) for key, points in fact.gains.items() if points))


def change(key: str, points: int, total: tuple[int, int | None] | None) -> str:
    """Return a change on a track. `total` is the points after it, and the threshold."""
    words = registry.tracks()[key].change(points)
    if total is None:
        return said(words)
    now, edge = total
    if edge is None or now > edge:
        return say("{change} ({total} in all)", change=words, total=now)
    return say("{change} ({total} of {threshold})", change=words, total=now, threshold=edge)


def refund(fact: Fact) -> str:
    """Return what a reroll gave back. It is never added to the cost of the new roll."""
    if fact.refund is None:
        return ""
    moves = [
        (registry.tracks()[key].amount(abs(points)), points) for key, points in fact.refund.items() if points
    ]
    parts = [
        say("Refunded from the earlier roll: {points}", points=amount)
        if points < 0
        else say("Put back from the earlier roll: {points}", points=amount)
        for amount, points in moves
    ]
    return dotted(*parts) or (
        "" if isinstance(fact.event, Retracted) else say("This replaces an earlier roll.")
    )


def _totals(fact: Fact) -> dict[str, tuple[int, int | None]]:
    return fact.after.totals if fact.after and fact.gains else {}


def moved(gains: dict[str, int]) -> str:
    tracks = registry.tracks()
    return dotted(*(said(tracks[track].change(points)) for track, points in gains.items() if points))


def total(track: Track, character: Character) -> str:
    return points_held(track.key, track.points(character), track.threshold(character))


def points_held(key: str, now: int, edge: int | None) -> str:
    title = registry.tracks()[key](registry.rules_of(Campaign())).points_title
    if edge is None or now > edge:
        return say("{track}: {total}", track=title, total=now)
    return say("{track}: {total} of {threshold}", track=title, total=now, threshold=edge)


def kept(rules: RuleSet, character: Character) -> list[str]:
    """What other rules have left on the character's lasting tracks."""
    others = (track(rules) for key, track in registry.tracks().items() if key != Track.of(rules).key)
    held = [
        joined(", ", [track.amount(track.points(character)), *map(Term, track.afflictions(character))])
        for track in others
        if track.points(character) or track.afflictions(character)
    ]
    return [say("Kept from other rules: {points}", points=points) for points in held]


def modifiers(character: Character) -> list[str]:
    """A small line for each, with what is left of it."""
    return [small(said(modifier.described(held))) for held in character.modifiers]


def few(named: Sequence[Words], most: int = 8) -> Words:
    """Return a list of names, cut short where at least two more than `most` would be left."""
    more = len(named) - most
    return all_of(named if more < 2 else [*named[:most], Words("{count} more", count=more)])


def in_history(count: int) -> str:
    one_or_more = Plural(
        "{count} earlier result is in `/history`", "{count} earlier results are in `/history`", count
    )
    return small(said(one_or_more))


def with_note(words: Words, character: Character, affliction: str) -> str:
    return dotted(said(words), plain(character.notes.get(affliction, "")))


def above_dice(words: str, event: Event, *, duration: bool = True) -> str:
    """The dice get a line of their own, because a sum that wraps is hard to read on a phone."""
    return f"{words}\n{small(working)}" if (working := dice(event, duration=duration)) else words


def cause(event: Event) -> str:
    """Where points came from, or went."""
    told = tell(event)
    return said(told.cause or told.sentence)


def dice(event: Event, *, duration: bool = True) -> str:
    """Empty where there were none, or they are hidden."""
    return dice_in(tell(event), duration=duration)


def dice_in(told: event_text.EventText, *, duration: bool = True) -> str:
    lasts = say("Rounds: {roll}", roll=event_text.shown(told.duration)) if duration and told.duration else ""
    return dotted(said(told.dice), lasts, said(told.gain))
