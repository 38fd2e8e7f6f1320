"""Release 1 stored the particulars of a change in English. This reads them back into facts, for telling."""

import re
from typing import TypeVar, cast

from bot.rules.model import events as kinds
from bot.rules.model.bestiary import Creature, Dread
from bot.rules.model.event import Event
from bot.rules.model.events import Change

E = TypeVar("E", bound=Event)

_TRAIT = "(?:stout-hearted|strong-minded|immune|fearless)"
_SCORE = re.compile(r"(M|WS|BS|S|T|W|I|Ag|A|Dex|Ld|Int|CL|WP|Fel) (?:([0-9]{1,9}) → )?([0-9]{1,9})")
_FLAGS = {
    "no traits": Change("traits"),
    "away": Change("away", after=True),
    "back": Change("away", after=False),
    "new player": Change("player", after=True),
    "no player": Change("player", after=False),
}
_ADMINISTRATION: dict[kinds.Administration, str] = {
    "gm-named": "A GM was named",
    "gm-removed": "A GM was removed",
    "unbound": "A channel was unbound",
    "started": "A channel was bound to the new campaign (?P<name>.+)",
    "bound": "A channel was bound to (?P<name>.+)",
    "chart": "The chart is now (?P<name>.+)",
    "setting": r"Setting (?P<name>\w+): (?P<before>\w+) → (?P<after>\w+)",
}


def as_facts(event: E) -> E:
    """An event that has its facts, or whose note is not release 1's wording, is left as it is."""
    read: Event = event
    match read:
        case kinds.Added(changes=()) | kinds.Edited(changes=()) if read.note:
            changes = tuple(map(_change, read.note.split(", ")))
            read = read.but(changes=cast(tuple[Change, ...], changes)) if all(changes) else read
        case kinds.IpChanged(reason="brought forward"):
            read = read.but(brought_forward=True)
        case kinds.BestiaryChanged(listed=None, removed="", added=0, updated=0):
            read = _bestiary(read)
        case kinds.CampaignChanged(what=None):
            for what, wording in _ADMINISTRATION.items():
                if found := re.fullmatch(wording, read.note):
                    return cast(E, read.but(what=what, **found.groupdict()))
    return cast(E, read)


def _change(part: str) -> Change | None:
    if score := _SCORE.fullmatch(part):
        return Change(score[1], score[2] and int(score[2]), int(score[3]))
    if fate := re.fullmatch("Fate ([0-9]{1,9})", part):
        return Change("fate", after=int(fate[1]))
    if re.fullmatch(f"{_TRAIT}(?: and {_TRAIT})*", part):
        return Change("traits", after=part.replace(" and ", ","))
    return Change("name", part.removeprefix("was ")) if part.startswith("was ") else _FLAGS.get(part)


def _bestiary(event: kinds.BestiaryChanged) -> kinds.BestiaryChanged:
    entry = "(.+): (?:no rating|rating ([0-9]{1,9})), causes (fear|terror|neither)"
    if found := re.fullmatch(entry, event.note):
        rating = int(found[2]) if found[2] else None
        return event.but(listed=Creature(found[1], rating, cast(Dread, found[3])), rules="chart")
    if found := re.fullmatch("([0-9]{1,9}) added and ([0-9]{1,9}) updated from a file", event.note):
        return event.but(added=int(found[1]), updated=int(found[2]))
    if found := re.fullmatch("(.+) removed", event.note):
        return event.but(removed=found[1])
    return event
