"""Read a party from a table or from Foundry, and write one as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from bot.errors import Refusal
from bot.files.importing import cells, party_or_bestiary, player_column, table, wrong_command
from bot.files.importing.cells import Line
from bot.files.importing.foundry import actors
from bot.files.importing.foundry import characters as foundry
from bot.parsing import skill_lists, talent_lists, talents
from bot.rules.base import Value, limits
from bot.rules.interface import SheetFields, Track, registry
from bot.rules.model import Campaign, Character, InsanityPoints, Sheet, profile
from bot.rules.model.events import IP
from bot.rules.model.traits import level
from bot.rules.text import names
from bot.words import Plural, Term, Words, joined

_NAMED = 10


class Party(Value, frozen=True):
    sheets: dict[str, Sheet]  # by position in the file
    ignored: list[str]
    users: dict[str, int] = {}  # by the same places; a sheet may be stored, so it holds no user's id
    remarks: list[Words] = []  # notes for the user on how doubtful entries were read


def read(data: bytes, language: str = "en") -> Party:
    with wrong_command.expecting("party", data, language):
        if not actors.is_json(data):
            return _from_table(data, language)
        cast = actors.read_upload(data, language)
    return _from_foundry(cast)


def write(characters: Iterable[Character]) -> bytes:
    characters = list(characters)
    stats = [s for s in profile.STATS if s in ("CL", "WP") or any(s in c.profile for c in characters)]
    extras = [_extra_columns(character) for character in characters]
    more = list(dict.fromkeys(heading for held in extras for heading in held))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Name", *stats, "IP", "FP", "Traits", "Player", *more])
    for c, held in zip(characters, extras, strict=True):
        row = [
            table.as_text(c.name),
            *map(c.profile.get, stats),
            None if c.ledger_closed else c.of(InsanityPoints).points,
            c.fate,
            " ".join(c.traits),
        ]
        writer.writerow([*row, table.as_text(c.player_name), *map(held.get, more)])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents


def _extra_columns(character: Character) -> dict[str, str | int]:
    """Return the character's further columns under every rule set, leaving out those with no value."""
    held: dict[str, str | int | None] = {}
    for rules in (rule_set(Campaign()) for rule_set in registry.RULE_SETS.values()):
        held |= SheetFields.of(rules).particulars(character)
        if Track.of(rules).key != IP:
            held[str(Track.of(rules).title)] = Track.of(rules).points(character) or None
    held["Skills"] = table.as_text(", ".join(f"{s} {total}" for s, total in character.skills.items())) or None
    held["Retired"] = "yes" if character.retired else None
    return {str(heading): value for heading, value in held.items() if value is not None}


def _from_foundry(cast: actors.ActorFile) -> Party:
    party = Party({}, cast.ignored, {}, cast.remarks)
    pet = len(cast.actors) == 1 and not any(map(_frightens, cast.actors.values()))
    for place, actor in cast.actors.items():
        if actor.type == "creature" and pet:
            party.remarks.append(
                Words(
                    "{name} is a creature in Foundry, and is read as a character. "
                    "For the bestiary, use `/creature import`.",
                    name=actor.name,
                )
            )
        elif actor.type == "creature":
            continue
        try:
            reading = foundry.read(actor)
        except Refusal as refusal:
            raise actors.located(refusal, place, actor) from None
        party.sheets[place] = reading.sheet
        party.ignored.extend(reading.ignored)
        party.remarks.extend([*reading.remarks, *_excess_points(reading.sheet)])
        limits.room_for(Words("characters"), len(party.sheets), limits.CHARACTERS)
    if not party.sheets:
        raise wrong_command.belongs_to("bestiary")
    if left := [actor.name for place, actor in cast.actors.items() if place not in party.sheets]:
        party.remarks.append(
            Plural(
                "{count} creature is left out, for `/creature import`: {names}.",
                "{count} creatures are left out, for `/creature import`: {names}.",
                len(left),
                names=joined(", ", left[:_NAMED] + ["…"] * (len(left) > _NAMED)),
            )
        )
    return party


def _frightens(actor: actors.Actor) -> bool:
    return any(item.type == "trait" and item.talent.meaning in ("fear", "terror") for item in actor.active())


def _from_table(data: bytes, language: str) -> Party:
    columns = wrong_command.party_columns(language).get
    found = table.read(data, columns, Words("Name, and CL or WP"), limits.CHARACTERS, language)
    party_or_bestiary.require_party(found, language)
    party = Party({}, found.ignored, {}, found.remarks)
    ticks = cells.has_ticks(found.lines, "retired")
    for line in found.lines:
        player = player_column.read(line)
        sheet = _with_nature(_with_traits(_sheet(line), line, party.ignored), line)
        sheet = _with_skills(sheet, line, party.ignored)
        party.sheets[line.place] = sheet.but(
            player_name=player if isinstance(player, str) else None, retired=_retired(line, language, ticks)
        )
        party.remarks.extend([*line.remarks, *_excess_points(sheet)])
        if isinstance(player, int):
            party.users[line.place] = player
    return party


def _excess_points(sheet: Sheet) -> Iterator[Words]:
    """Yield a remark for Fortune or Resolve above its maximum: its base plus the levels of one trait."""
    pools = (
        (Term("Fortune"), sheet.fortune, Words("Fate"), sheet.fate, "luck"),
        (Term("Resolve"), sheet.resolve, Term("Resilience"), sheet.resilience, "strong-minded"),
    )
    for pool, points, base, most, trait in pools:
        if (points or 0) > (most or 0) + level(sheet.traits or (), trait):
            yield Words(
                "{name}: the file has {pool} {points}, and any above {base} plus {trait} is left out.",
                name=sheet.name,
                pool=pool,
                points=points,
                base=base,
                trait=Term(trait),
            )


def _sheet(line: Line) -> Sheet:
    scores = {}
    for stat in profile.STATS:
        small = stat in profile.UNTESTED or (stat in ("S", "T") and line.cells.get(stat) == 1)
        if (score := line.number(stat, profile.highest(stat), percentage=not small)) is not None:
            scores[stat] = score
    return Sheet(
        line.name,
        scores,
        insanity=line.number(Term("IP"), limits.TALLY),
        fate=line.number(Term("FP"), limits.FATE),
        fortune=line.number(Term("Fortune"), limits.FATE),
        resilience=line.number(Term("Resilience"), limits.FATE),
        resolve=line.number(Term("Resolve"), limits.FATE),
        corruption=line.number(Term("Corruption"), limits.IP_AT_ONCE),
    )


def _retired(line: Line, language: str, ticks: bool) -> bool | None:
    text = line.text("retired")
    if (ticked := cells.tick(text, ticks)) is not None:
        return ticked
    if not cells.is_blank(text, language):
        line.remarks.append(talents.unclear(line.name, text))
    return None


def _with_traits(sheet: Sheet, line: Line, ignored: list[str]) -> Sheet:
    written = [line.text(Term("traits")), line.text(Term("talents"))]
    cleared = names.key(written[0]) in ("-", "none") or list(map(names.key, written)) == ["", "none"]
    written.append(line.text(Term("psychology")))
    listed = [text for text in written if names.key(text) not in ("-", "none")]
    with line.reading("traits" if written[0] else "talents"):
        traits, others = talents.traits_among(one for text in listed for one in talent_lists.listed(text))
        ignored += others
        return sheet.but(traits=traits or (() if cleared else None))
    return sheet


def _with_skills(sheet: Sheet, line: Line, ignored: list[str]) -> Sheet:
    if "skills" not in line.cells:
        return sheet
    written = ", ".join(
        table.unescaped(str(cell)) for cell in (line.cells["skills"], *line.further["skills"])
    )
    try:
        totals, others = skill_lists.read(written, sheet.scores)
    except Refusal as refusal:
        raise line.fault(Term("skills"), refusal) from None
    ignored += others
    return sheet.but(skills=totals)


def _with_nature(sheet: Sheet, line: Line) -> Sheet:
    species, size = line.text(Term("species")), line.text(Term("size"))
    sheet = sheet.but(species=talents.species_named(species), size=talents.size_named(size))
    if species and not sheet.species:
        line.remarks.append(talents.unknown_species(line.name, species))
    if size and not sheet.size:
        line.remarks.append(talents.unclear(line.name, size))
    return sheet
