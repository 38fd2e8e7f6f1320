"""4th edition's events in words."""

from typing import assert_never

from bot.rules.fourth_edition import events as kinds
from bot.rules.fourth_edition.conditions import AFRAID, BROKEN, UNAFRAID
from bot.rules.fourth_edition.psychology import states as psychology_states
from bot.rules.fourth_edition.success import dice_of
from bot.rules.interface import EventText, name_of, source_of
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Plural, Term, Words, joined, signed

_TESTS = (kinds.Faced, kinds.Closed, kinds.Rallied, kinds.Tried, kinds.Exposed, kinds.Resisted)
_WHICH = {"terror": Words("Terror test"), "fear": Words("Fear test")}


def tell(event: kinds.FourthEditionEvent) -> EventText:
    if isinstance(event, kinds.PsychologyEvent):
        return psychology_states.tell(event)
    told = _fight(event) if isinstance(event, kinds.FightEvent) else _taint(event)
    if isinstance(event, kinds.Placed | kinds.StacksSet | kinds.RecoverySet):
        return told.but(brief=NOTHING)  # the state shows it
    if not isinstance(event, _TESTS) or (isinstance(event, kinds.Rallied) and event.by != "test"):
        return told
    return told.but(tested=True, roll=event.throw.roll if event.throw else 0)


def _fight(event: kinds.FightEvent) -> EventText:
    name = name_of(event)
    match event:
        case kinds.Faced():
            return _faced(event)
        case kinds.Closed():
            brief = Words("moving closer")
            if event.by_source:
                brief = Words("stands firm") if event.passed else Words("+1 Broken as it comes closer")
            return EventText(_closed(event), dice_of(event.throw), brief=brief)
        case kinds.Rallied():
            stout = event.throw and event.throw.talent
            test = Words("Recovery, one of a stout heart's two") if stout else Words("Recovery")
            return EventText(
                _rallied(event),
                joined(": ", [test, dice_of(event.throw)]) if event.throw else NOTHING,
                brief=_rallied_in_brief(event),
            )
        case kinds.StacksSet():
            state = Term(event.condition)
            return EventText(
                Words("**{name}** now has {stacks} {state}", name=name, stacks=event.stacks, state=state)
            )
        case kinds.Placed() if event.how == "hiding":
            return EventText(Words("**{name}** is in hiding until the round ends", name=name))
        case kinds.Placed() if event.how == "engaged":
            return EventText(Words("**{name}** is Engaged, and cannot recover from Broken", name=name))
        case kinds.Placed():
            return EventText(Words("**{name}** is no longer Engaged", name=name))
        case kinds.ImmunityEnded():
            return EventText(Words("**{name}** is no longer immune to Fear and Terror", name=name))
        case kinds.RecoverySet():
            words = Words(
                "**{name}** now tests to recover at {modifier}", name=name, modifier=signed(event.modifier)
            )
            return EventText(words)
        case kinds.Tried():
            slots = {"name": name, "skill": full_name(event.throw.stat)}
            passed = Words("**{name}** passed the {skill} test", **slots)
            failed = Words("**{name}** failed the {skill} test", **slots)
            return EventText(passed if event.throw.breakdown.passed else failed, dice_of(event.throw))
    assert_never(event)


def _faced(event: kinds.Faced) -> EventText:
    who, dice = {"name": name_of(event), "source": source_of(event)}, dice_of(event.throw)
    slots = {**who, "rating": event.rating, "total": event.total, "stacks": event.broken}
    if event.test == "fearless" and event.afraid:
        return EventText(Words("**{name}** is Fearless, but must test for {source} after all", **who), dice)
    if event.test == "fearless":
        return EventText(Words("**{name}** is Fearless, and ignores {source}", **who), dice)
    if event.test == "terror" and event.broken:
        words = Words("**{name}** faces {source}, Terror {rating}, and gains {stacks} Broken", **slots)
    elif event.test == "terror" and not event.afraid:
        words = Words("**{name}** faces {source} and withstands Terror {rating}", **slots)
    elif event.test == "terror":
        words = Words(
            "**{name}** faces {source} and withstands Terror {rating}, but its Fear follows", **slots
        )
    elif event.broken:
        words = Words("**{name}** faces {source}, and gains {stacks} Broken", **slots)
    elif not event.afraid:
        words = Words("**{name}** overcomes the Fear of {source}", **who)
    elif event.test:
        words = Words("**{name}** fears {source}, with {total} of {rating} Success Levels", **slots)
    else:
        words = Words("**{name}** fears {source}", **who)
    result = BROKEN if event.broken else AFRAID if event.afraid else UNAFRAID
    which = _WHICH.get(event.test or "")
    # Passing Terror still leaves Fear, which would look like a mistake if nothing said so.
    follows = (
        Words("so not Broken, but Fear always follows")
        if event.test == "terror" and event.afraid and not event.broken
        else None
    )
    return EventText(
        words, joined(" · ", [joined(": ", [which, dice]), follows]) if dice else dice, result=result.name
    )


def _closed(event: kinds.Closed) -> Words:
    who = {"name": name_of(event), "source": source_of(event)}
    if event.by_source and event.passed:
        return Words("**{name}** stands firm as {source} comes closer", **who)
    if event.by_source:
        return Words("**{name}** gains 1 Broken as {source} comes closer", **who)
    if event.passed:
        return Words("**{name}** may move closer to {source}", **who)
    return Words("**{name}** dares not move closer to {source}", **who)


def _rallied(event: kinds.Rallied) -> Words:
    slots = {"name": name_of(event), "lost": event.lost, "left": event.left}
    if not event.lost:
        return Words("**{name}** fails to recover, and still has {left} Broken", **slots)
    if event.by == "hiding" and event.left:
        return Words("**{name}** loses {lost} Broken by hiding, and has {left} left", **slots)
    if event.by == "hiding":
        return Words("**{name}** loses the last Broken by hiding, and gains 1 Fatigued", **slots)
    if event.left:
        return Words("**{name}** loses {lost} Broken, and has {left} left", **slots)
    return Words("**{name}** is no longer Broken, and gains 1 Fatigued", **slots)


def _rallied_in_brief(event: kinds.Rallied) -> Words:
    if event.by == "hiding":
        return Words("−{lost} Broken by hiding", lost=event.lost)
    return Words("−{lost} Broken", lost=event.lost) if event.lost else Words("no recovery")


def _taint(event: kinds.TaintEvent) -> EventText:
    name = name_of(event)
    match event:
        case kinds.Exposed():
            return _exposed(event)
        case kinds.Corrupted():
            if event.by == "dark-deal":
                deal = Words("**{name}** makes a dark deal for a reroll", name=name)
                return EventText(deal, cause=Words("a dark deal"))
            gains = Plural(
                "**{name}** gains {count} Corruption",
                "**{name}** gains {count} Corruption",
                event.points,
                name=name,
            )
            loses = Plural(
                "**{name}** loses {count} Corruption",
                "**{name}** loses {count} Corruption",
                -event.points,
                name=name,
            )
            causes = {
                "gm": Words("the GM's ruling"),
                "sheet": Words("from the character sheet"),
                "refusal": Words("a mutation refused"),
            }
            return EventText(gains if event.points > 0 else loses, cause=causes[event.by], says_points=True)
        case kinds.Resisted() if event.throw.breakdown.passed:
            return EventText(Words("**{name}** holds off mutation, for now", name=name), dice_of(event.throw))
        case kinds.Resisted():
            words = Words("**{name}** failed the Corruption test", name=name)
            return EventText(words, dice_of(event.throw), cause=Words("a mutation"))
        case kinds.Mutated():
            rolled = Words("Rolled {roll} for body or mind", roll=event.roll) if event.roll else NOTHING
            return EventText(_mutated(event), rolled)
        case kinds.MutationRemoved():
            return EventText(Words("**{name}** is rid of {disorder}", name=name, disorder=event.name))
        case kinds.LostToChaos():
            return EventText(
                Words("**{name}** has more mutations than can be borne, and is lost to Chaos", name=name)
            )
    assert_never(event)


def _exposed(event: kinds.Exposed) -> EventText:
    slots = {"name": name_of(event), "exposure": Term(event.exposure), "source": Term(event.creature)}
    if event.creature:
        tainted = Words("**{name}** is tainted by a {exposure} exposure to {source}", **slots)
        clean = Words(
            "**{name}** resists a {exposure} exposure to {source}, and gains no Corruption", **slots
        )
        cause = Words("{exposure} exposure to {source}", **slots)
    else:
        tainted = Words("**{name}** is tainted by a {exposure} exposure", **slots)
        clean = Words("**{name}** resists a {exposure} exposure, and gains no Corruption", **slots)
        cause = Words("{exposure} exposure", **slots)
    return EventText(tainted if event.points else clean, dice_of(event.throw), cause=cause)


def _mutated(event: kinds.Mutated) -> Words:
    slots = {"name": name_of(event), "mutation": event.name}
    if event.name and event.part == "body":
        return Words("**{name}** gains a mutation of the body: {mutation}", **slots)
    if event.name:
        return Words("**{name}** gains a mutation of the mind: {mutation}", **slots)
    if event.part == "body":
        return Words("**{name}** mutates in body", **slots)
    return Words("**{name}** mutates in mind", **slots)
