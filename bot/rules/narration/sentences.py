"""Any event in words. Each match is exhaustive, so mypy finds a kind that has none."""

from typing import assert_never, cast

from bot.compat.stored_notes import as_facts
from bot.pacing import pause
from bot.rules.engine.spending import Spend
from bot.rules.interface import EventText, dice_of, name_of, registry, source_of
from bot.rules.interface.event_text import ip_rolled, lasting
from bot.rules.model import Event, RollBreakdown, modifier
from bot.rules.model import events as kinds
from bot.rules.model.roll_breakdown import PASSED
from bot.rules.narration import everyday
from bot.rules.narration.particulars import change_of, note_of
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Plural, Term, Words, figure, joined

_PURPOSES: dict[kinds.Purpose, Words] = {
    "horror": Words("a horror"),
    "insanity": Words("Insanity test"),
    "recovery": Words("recovery"),
    "exposure": Words("exposure"),
    "mutation": Words("Corruption test"),
    "frenzy": Term("Frenzy"),
}


def tell(event: Event) -> EventText:
    pause()
    if owner := registry.owner_of(event):
        return owner.tell(event)
    shared = cast(kinds.SharedEvent, as_facts(event))
    if isinstance(shared, kinds.FightEvent):
        return _fight(shared)
    if isinstance(shared, kinds.PartyEvent):
        return _party(shared)
    return EventText(_campaign(shared))


def _fight(event: kinds.FightEvent) -> EventText:
    who = {"name": name_of(event), "source": source_of(event)}
    match event:
        case kinds.ModifierAdded():
            given = modifier.described(event.modifier)
            return EventText(Words("**{name}** has a modifier: {modifier}", modifier=given, **who))
        case kinds.ModifierEnded():
            words = Words(
                "**{name}** loses a modifier: {modifier}", modifier=modifier.named(event.modifier), **who
            )
            again = Words("The skipped test is open again: use `/fear`") if event.exposed else NOTHING
            return EventText(joined(". ", [words, again]))
        case kinds.Exempt() if event.reason is not None:
            words = Words("**{name}** is immune for now, and needs no test for {source}", **who)
            return EventText(joined(": ", [words, event.reason]), heading=Words("No test"))
        case kinds.Exempt():
            words = Words(
                "**{name}** is {trait}, and needs no test for {source}", trait=Term(event.trait), **who
            )
            return EventText(words, heading=Words("No test"))
        case kinds.Awaited() if not event.source:
            return EventText(joined(": ", [Words("**{name}** has a roll to make", **who), _awaited(event)]))
        case kinds.Awaited():
            return EventText(Words("**{name}** has a roll to make for {source}", **who))
        case kinds.RollDropped() if event.rolls:
            return EventText(
                Plural(
                    "**{name}** no longer has {count} roll to make",
                    "**{name}** no longer has {count} rolls to make",
                    event.rolls,
                    **who,
                )
            )
        case kinds.RollDropped() if not event.source:
            dropped = Words("**{name}** no longer has a roll to make", **who)
            return EventText(joined(": ", [dropped, full_name(event.stat) if event.stat else NOTHING]))
        case kinds.RollDropped():
            return EventText(Words("**{name}** no longer has a roll to make for {source}", **who))
        case kinds.Retracted() if not event.source:
            return EventText(Words("**{name}** takes back the test", **who))
        case kinds.Retracted():
            return EventText(Words("**{name}** takes back the test for {source}", **who))
        case kinds.ResultOvertaken():
            words = Words("What happened to **{name}** after the earlier roll still counts", **who)
            return EventText(words, brief=NOTHING)
        case kinds.Checked():
            return everyday.tell(event)
        case kinds.RoundEnded():
            return EventText(Words("Round {round} ends", round=event.round))
        case kinds.Recovered():
            words = Words("**{name}** recovers from {state}", state=Term(event.condition), **who)
            return EventText(words, heading=Words("Recovered"))
        case kinds.SceneEnded():
            return EventText(Words("The scene ends"))
        case kinds.SceneSplit():
            return EventText(Words("The party splits"))
        case kinds.ScenesMerged():
            return EventText(Words("The party is together again"))
        case kinds.ChangedScene():
            return EventText(Words("**{name}** moves to another scene", **who))
        case kinds.SourceRemoved():
            return EventText(Words("{source} is gone", **who))
        case kinds.Revealed():
            return EventText(Words("The hidden source was {source}", **who))
        case kinds.EffectSet():
            words = Words("**{name}** is set to {state}", state=lasting(event.condition, event.rounds), **who)
            return EventText(words, duration=event.working.duration if event.working else None)
        case kinds.EffectCleared():
            return EventText(Words("**{name}** is cleared of {state}", state=Term(event.condition), **who))
        case kinds.Rejoined():
            return EventText(Words("**{name}** is back in the scene", **who))
    assert_never(event)


def _awaited(event: kinds.Awaited) -> Words:
    """Return what a roll with no source is for. Older history does not say."""
    if not event.purpose:
        return NOTHING
    if event.purpose == "plain":
        skill = joined(" ", [full_name(event.stat), figure(event.target or 0)])
        return (
            Words("{skill}, opposed by {name}", skill=skill, name=event.opponent) if event.opponent else skill
        )
    test, stat = event.reason or _PURPOSES[event.purpose], full_name(event.stat)
    if event.target is None:
        return Words("{test}, against {stat}", test=test, stat=stat)
    return Words("{test}, against {stat} {score}", test=test, stat=stat, score=figure(event.target))


def _party(event: kinds.PartyEvent) -> EventText:
    name = name_of(event)
    match event:
        case kinds.Added() | kinds.Edited():
            added = isinstance(event, kinds.Added)
            words = (
                Words("**{name}** joins", name=name) if added else Words("**{name}** is changed", name=name)
            )
            return EventText(joined(": ", [words, note_of(event)]), cause=Words("from the character sheet"))
        case kinds.Removed():
            return EventText(Words("**{name}** is removed", name=name))
        case kinds.NpcsJoined():
            slots: dict[str, object] = {
                "name": event.name,
                "scores": joined(", ", map(change_of, event.changes)),
            }
            if event.members == 1:
                return EventText(Words("**{name}** joins as an NPC: {scores}", **slots))
            return EventText(
                Plural(
                    "**{count} {name}** joins as a mob: {scores}",
                    "**{count} {name}** join as a mob: {scores}",
                    event.members,
                    **slots,
                )
            )
        case kinds.NpcsEdited():
            changed = Words("**{name}** is changed", name=event.name)
            return EventText(joined(": ", [changed, joined(", ", map(change_of, event.changes))]))
        case kinds.NpcsLeft() if event.members == 1:
            return EventText(Words("**{name}** leaves", name=event.name))
        case kinds.NpcsLeft():
            return EventText(
                Plural(
                    "**{count} {name}** leaves", "**{count} {name}** leave", event.members, name=event.name
                )
            )
        case kinds.AfflictionNoted():
            slots = {"name": name, "affliction": Term(event.affliction), "note": event.text}
            return EventText(Words("What {affliction} does to **{name}**: {note}", **slots))
        case kinds.IpChanged():
            gains = Plural(
                "**{name}** gains {count} Insanity Point",
                "**{name}** gains {count} Insanity Points",
                event.ip,
                name=name,
            )
            loses = Plural(
                "**{name}** loses {count} Insanity Point",
                "**{name}** loses {count} Insanity Points",
                -event.ip,
                name=name,
            )
            words = gains if event.ip >= 0 else loses
            why = note_of(event)
            cause = why or Words("the GM's ruling")
            return EventText(
                joined(": ", [words, why]), gain=ip_rolled(event.working), cause=cause, says_points=True
            )
        case kinds.HorrorTested():
            return _horror(event)
        case kinds.BroughtForward():
            words = Words("**{name}** has points brought forward", name=name)
            return EventText(words, cause=Words("brought forward"))
        case kinds.InsanityTested():
            passed = Words("**{name}** passed the insanity test", name=name)
            failed = Words("**{name}** failed the insanity test", name=name)
            return _test(passed if event.verdict == PASSED else failed, event.working)
        case kinds.DisorderAdded():
            words = Words("**{name}** gains a disorder: {disorder}", name=name, disorder=Term(event.disorder))
            return EventText(words, dice_of(event.working))
        case kinds.DisorderRepeated():
            disorder = Term(event.disorder)
            words = Words("**{name}** has {disorder} already, and rolls again", name=name, disorder=disorder)
            return EventText(words, dice_of(event.working))
        case kinds.DisorderRemoved():
            return EventText(
                Words("**{name}** is rid of {disorder}", name=name, disorder=Term(event.disorder))
            )
        case kinds.FateSpent():
            death = Words(
                "**{name}** spends a Fate Point to escape death ({left} left)", name=name, left=event.left
            )
            maiming = Words(
                "**{name}** spends a Fate Point to escape maiming ({left} left)", name=name, left=event.left
            )
            return EventText(joined(": ", [death if event.reason == "death" else maiming, event.note]))
        case kinds.PointSpent():
            uses = (
                use
                for rules in registry.RULE_SETS.values()
                for use in Spend.all_in(rules)
                if use.name == event.use
            )
            spent = Words(
                "**{name}** spends 1 {pool} ({left} left)", name=name, pool=_pool(event.pool), left=event.left
            )
            return EventText(joined(": ", [spent, next((use.bought for use in uses), NOTHING)]))
        case kinds.PoolSet():
            slots = {"name": name, "pool": _pool(event.pool), "points": event.points, "most": event.most}
            return EventText(Words("**{name}** has {points} of {most} {pool}", **slots))
        case kinds.FateSet():
            return EventText(
                Plural(
                    "**{name}** has {count} Fate Point",
                    "**{name}** has {count} Fate Points",
                    event.points,
                    name=name,
                )
            )
    assert_never(event)


def _pool(key: str) -> Words:
    return Term(key.title())


def _horror(event: kinds.HorrorTested) -> EventText:
    withstands = Words("**{name}** withstands the horror", name=name_of(event))
    gains = Plural(
        "**{name}** fails the test, and gains {count} Insanity Point",
        "**{name}** fails the test, and gains {count} Insanity Points",
        event.ip,
        name=name_of(event),
    )
    told = _test(
        joined(": ", [withstands if event.verdict == PASSED else gains, event.reason]), event.working
    )
    return told.but(
        cause=joined("", [event.reason or Words("a horror")]), gain=ip_rolled(event.working), says_points=True
    )


def _test(sentence: Words, working: RollBreakdown | None) -> EventText:
    roll = working.test.total if working and working.test else 0
    return EventText(sentence, dice_of(working), tested=True, roll=roll)


def _campaign(event: kinds.CampaignEvent) -> Words:
    match event:
        case kinds.BestiaryChanged():
            return joined(": ", [Words("The bestiary is changed"), note_of(event)])
        case kinds.CampaignChanged():
            return note_of(event)
        case kinds.Undone():
            return Words("Change {number} is undone", number=event.entry)
    assert_never(event)
