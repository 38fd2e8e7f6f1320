"""Describe the details of a change to a character sheet, the bestiary or the campaign."""

from typing import assert_never

from bot.pacing import pause
from bot.rules.interface import CreatureRules, registry
from bot.rules.model import Campaign, families, traits
from bot.rules.model import events as kinds
from bot.rules.text import skills
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Term, Verbatim, Words, all_of, joined

Noted = kinds.Added | kinds.Edited | kinds.IpChanged | kinds.BestiaryChanged | kinds.CampaignChanged


def note_of(event: Noted) -> Words:
    """Return an event's details in words. Exports give them as `note`, as release 1 did."""
    match event:
        case kinds.Added() | kinds.Edited():
            return joined(", ", map(change_of, event.changes) if event.changes else [event.note])
        case kinds.IpChanged():
            return Words("brought forward") if event.brought_forward else joined("", [event.reason])
        case kinds.BestiaryChanged():
            return _bestiary(event)
        case kinds.CampaignChanged():
            return _administration(event, event.what) if event.what else joined("", [event.note])
    assert_never(event)


def change_of(change: kinds.Change) -> Words:
    pause()
    before, after = change.before, change.after
    match change.what:
        case "name":
            return Words("was {name}", name=before)
        case "fate":
            return Words("Fate {points}", points=after)
        case "traits":
            now = _traits(after)
            lost = [traits.term(trait) for trait in _traits(before) if trait not in now]
            held = all_of(map(traits.term, now)) if now else Words("no traits")
            return joined(", ", [held, Words("no longer {traits}", traits=all_of(lost)) if lost else NOTHING])
        case "away":
            return Words("away") if after else Words("back")
        case "retired":
            return Words("retired") if after else Words("no longer retired")
        case "follower":
            return Words("follows the party") if after else Words("leaves when the scene ends")
        case "meant-for":
            return Words("meant for {player}", player=after)
        case "player":
            return Words("new player") if after else Words("no player")
    stat = skills.term(change.what)
    if after is None:
        return Words("no {stat}", stat=stat)
    if change.along_with:
        moved = Verbatim("{} {} → {}", full_name(change.what), before, after)
        return Words("{change} along with {stat}", change=moved, stat=full_name(change.along_with))
    before, after = (Term(held) if isinstance(held, str) else held for held in (before, after))  # a species
    shape = "{stat} {after}" if before is None else "{stat} {before} → {after}"
    shape = shape.replace(" ", ": ", 1) if isinstance(after, str) else shape
    return Verbatim(shape, stat=stat, before=before, after=after)


def _traits(listed: object) -> list[str]:
    return str(listed).split(",") if listed else []


def _bestiary(event: kinds.BestiaryChanged) -> Words:
    if event.listed and (rules := registry.RULE_SETS.get(event.rules)):
        return joined(
            ": ",
            [
                Term(event.listed.name),
                joined(
                    ", ",
                    [CreatureRules.of(rules(Campaign())).entry(event.listed), families.listed(event.listed)],
                ),
            ],
        )
    if event.removed:
        return Words("{name} removed", name=Term(event.removed))
    if event.added or event.updated:
        return Words(
            "{added} added and {updated} updated from a file", added=event.added, updated=event.updated
        )
    return joined("", [event.note])


def _administration(event: kinds.CampaignChanged, what: kinds.Administration) -> Words:
    match what:
        case "setting":
            before, after = Term(str(event.before)), Term(str(event.after))
            return Words("Setting {name}: {before} → {after}", name=event.name, before=before, after=after)
        case "chart":
            return Words("The chart is now {name}", name=Term(event.name))
        case "gm-named":
            return Words("A GM was named")
        case "gm-removed":
            return Words("A GM was removed")
        case "started":
            return Words("A channel was bound to the new campaign {name}", name=event.name)
        case "bound":
            return Words(
                "A channel was bound to {name}",
                name=Term(event.name) if event.name == "Default" else event.name,
            )
        case "unbound":
            return Words("A channel was unbound")
    assert_never(what)
