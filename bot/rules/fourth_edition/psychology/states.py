"""Grudges and Frenzy as states on a card, and their events in words."""

from typing import assert_never

from bot.rules.fourth_edition import events as kinds
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.state import Grudge, GrudgeKind, SceneState, is_immune
from bot.rules.fourth_edition.success import dice_of
from bot.rules.interface import Condition, EventText, name_of, source_of
from bot.rules.model import Character
from bot.words import Term, Words, joined, signed

FRENZY = Condition(
    str(Term("Frenzy")),
    0.45,
    orders=Words("Must close with the nearest enemy. +1 Strength Bonus, and immune to other Psychology."),
    brief=Words("close with the nearest enemy; +1 Strength Bonus; no other Psychology"),
    small_print=Words("`/frenzy end:True` ends a Frenzy, and so does the scene's end. It leaves 1 Fatigued."),
    by_hand=False,
    conduct="attacks",
)
GRUDGES: dict[GrudgeKind, Condition] = {
    "prejudice": Condition(
        str(Term("Prejudice")),
        0.15,
        orders=Words("Must insult them loudly. Tests again each round."),
        by_hand=False,
    ),
    "animosity": Condition(
        str(Term("Animosity")),
        0.3,
        orders=Words("Must attack them by word or fist, at +1 SL. Tests again each round."),
        brief=Words("attack them by word or fist, at +1 SL"),
        by_hand=False,
        conduct="attacks",
    ),
    "hatred": Condition(
        str(Term("Hatred")),
        0.35,
        orders=Words("Must try to destroy them, at +1 SL, and does not fear them. May test to end it."),
        brief=Words("try to destroy them, at +1 SL, with no Fear of them"),
        by_hand=False,
        conduct="attacks",
    ),
}


def states(character: Character, *, must_run: bool) -> list[Condition]:
    """Return the character's Frenzy or grudges. Their orders give way to those of Broken."""
    found = [FRENZY] if character.of(SceneState).frenzied else []
    for met in [] if is_immune(character) else grudges.stirred(character):
        held = met.of(Grudge)
        state = GRUDGES[held.kind or "hatred"].but(sources=(met.source,) if met.source else ())
        if held.state == "checked":
            penalty = signed(grudges.FELLOWSHIP_PENALTY[held.kind or ""])
            orders = Words("Acts as usual, but has {penalty} on Fellowship tests with them.", penalty=penalty)
            heading = Words("{grudge} in check", grudge=state.title)
            brief = Words("{penalty} on Fellowship with them", penalty=penalty)
            state = state.but(severity=0.05, heading=heading, orders=orders, brief=brief, conduct="holds")
        found.append(state)
    if must_run:
        waits = Words("It comes back once they stop running.")
        return [s if s.conduct == "holds" else s.but(orders=waits, brief=None, conduct=None) for s in found]
    return sorted(found, key=lambda state: -state.severity)


def tell(event: kinds.PsychologyEvent) -> EventText:
    who = {"name": name_of(event), "source": source_of(event)}
    match event:
        case kinds.GrudgeTested():
            dice = joined(": ", [Words("Psychology test"), dice_of(event.throw)])
            return EventText(
                _tested(event), dice, tested=True, roll=event.throw.roll, brief=GRUDGES[event.grudge].title
            )
        case kinds.GrudgeEnded():
            grudge = GRUDGES[event.grudge].title
            return EventText(Words("**{name}** is free of {grudge} towards {source}", grudge=grudge, **who))
        case kinds.Frenzied():
            enters, fails = (
                Words("**{name}** enters Frenzy", **who),
                Words("**{name}** fails to enter Frenzy", **who),
            )
            words = enters if event.throw.breakdown.passed else fails
            return EventText(
                words, dice_of(event.throw), tested=True, roll=event.throw.roll, brief=FRENZY.title
            )
        case kinds.FrenzyEnded():
            return EventText(Words("**{name}** comes out of Frenzy, and gains 1 Fatigued", **who))
        case kinds.Intimidated():
            return EventText(Words("**{name}** is intimidated, and fears {source}", **who))
    assert_never(event)


def _tested(event: kinds.GrudgeTested) -> Words:
    slots = {"name": name_of(event), "source": source_of(event), "grudge": GRUDGES[event.grudge].title}
    if not event.throw.breakdown.passed:
        return Words("**{name}** is gripped by {grudge} towards {source}", **slots)
    if event.again:
        return Words("**{name}** is free of {grudge} towards {source}", **slots)
    return Words("**{name}** resists {grudge} towards {source}", **slots)
