"""House rules: settings, the campaign's own bestiary and its chart."""

import asyncio
from typing import Literal, get_args, get_origin

import msgspec

from bot import languages
from bot.errors import Refusal
from bot.files import upload
from bot.files.importing import creatures as creature_file
from bot.files.importing import wrong_command
from bot.rules.base import limits
from bot.rules.chart import file as chart_file
from bot.rules.chart.table import Chart
from bot.rules.engine import scales
from bot.rules.interface import CreatureRules, HouseChart, SheetFields, Sizes, registry
from bot.rules.model import Creature, Listing, Settings, families, nature
from bot.rules.model import events as kinds
from bot.rules.model.bestiary import filed_as, is_built_in
from bot.rules.text import names
from bot.service.characters.party import abridged, import_summary, language_here
from bot.service.core import Caller, ChangeContext, Outcome, RulesService, job_size
from bot.words import Term, Verbatim, Words, either, joined


def change_settings(turn: ChangeContext, asked: dict[str, object]) -> None:
    turn.require_gm(Words("Only a GM can change the settings."))
    for name, value in asked.items():
        _check_setting(name, value)
    before = turn.state.settings
    changes = {name: value for name, value in asked.items() if value != getattr(before, name)}
    if not changes:
        raise Refusal("The settings are like that already. `/campaign show` lists them.")
    if changes.get("ledgers") == "private":
        turn.require_named_gm(Words("Only a named GM can make the ledgers private."))
    if "rules" in changes:
        _require_no_scene(turn, Words("The rules cannot change in mid-scene. Use `/scene end` first."))
        for character in turn.state.characters.values():  # a test means nothing under other rules
            turn.play.put(
                turn.play.apply(turn.play.dropping(character, character.waiting)).but(last_test=None)
            )
    scale = SheetFields.of(turn.rules).scale
    turn.play.update(settings=before.but(**changes))
    for name in changes:
        after = getattr(turn.state.settings, name)
        turn.play.note(
            kinds.CampaignChanged(what="setting", name=name, before=getattr(before, name), after=after)
        )
    scales.change(turn.play, scale, SheetFields.of(turn.rules).scale)


def _check_setting(name: str, value: object) -> None:
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    if name not in types:
        raise Refusal("There is no setting called “{name}”. `/campaign show` lists them.", name=name)
    if name == "rules":
        registry.checked(value)
    if name == "language" and value not in languages.codes():
        allowed = either(map(Verbatim, languages.codes()))
        raise Refusal(
            "The setting {name} must be {allowed}, not “{value}”.", name=name, allowed=allowed, value=value
        )
    try:
        msgspec.convert(value, types[name])
    except msgspec.ValidationError:
        if get_origin(types[name]) is Literal:
            allowed = either(map(Term, get_args(types[name])))
        else:
            allowed = (
                either([Term("True"), Term("False")])
                if types[name] is bool
                else Words("from 0 to {most}", most=limits.THRESHOLD)
            )
        raise Refusal(
            "The setting {name} must be {allowed}, not “{value}”.", name=name, allowed=allowed, value=value
        ) from None


def set_chart(turn: ChangeContext, chart: Chart | None) -> None:
    turn.require_gm(Words("Only a GM can change the chart."))
    HouseChart.require(turn.rules)
    _require_no_scene(turn, Words("The chart cannot change in mid-scene. Use `/scene end` first."))
    if chart == turn.state.house_chart:
        raise Refusal("That chart is already in play.")
    turn.play.update(house_chart=chart)
    turn.play.note(kinds.CampaignChanged(what="chart", name=str(turn.rules.title)))


async def import_chart(service: RulesService, caller: Caller, data: bytes) -> Outcome:
    language = await language_here(service, caller)
    async with service.filing(caller, light=job_size.light_upload(data)):
        chart = await asyncio.to_thread(_read_chart, data, language)
    return await service.change(caller, set_chart, chart)


def _read_chart(data: bytes, language: str) -> Chart:
    with wrong_command.expecting("chart", data, language):
        return chart_file.parse(upload.text_of(data, Words("a chart file"), upload.code_page(language)))


def list_creature(turn: ChangeContext, listing: Listing) -> None:
    turn.require_gm(Words("Only a GM can change the bestiary."))
    creatures = dict(turn.state.creatures)
    known = turn.bestiary.entry(names.clean_name(listing.name))
    creature = _put(CreatureRules.of(turn.rules).listed(known, listing), listing, creatures)
    _save(turn, creatures, kinds.BestiaryChanged(listed=creature, rules=turn.rules.key))


def add_creature(
    turn: ChangeContext, listing: Listing, size: str | None = None, corruption: str | None = None
) -> None:
    turn.require_gm(Words("Only a GM can change the bestiary."))
    if size or corruption:
        Sizes.require(turn.rules)
        listing = listing.but(
            size=nature.size_named(size) if size else None,
            corruption=nature.exposure_named(corruption) if corruption else None,
        )
    list_creature(turn, listing)
    creature = turn.bestiary.entry(listing.name)
    turn.remarks.append(Verbatim("{entry}.", entry=_summary(turn, creature)))
    _warn_if_open(turn)


def remove_creature(turn: ChangeContext, name: str) -> None:
    turn.require_gm(Words("Only a GM can change the bestiary."))
    advice = Words("Built-in ones stay, but `/creature add` can give them another rating.")
    gone = names.find(
        name,
        {Term(name): creature for name, creature in turn.state.creatures.items()},
        lambda typed: Words("No creature of this campaign's own is called “{name}”.", name=typed),
        advice,
    )
    _save(
        turn,
        {name: c for name, c in turn.state.creatures.items() if c is not gone},
        kinds.BestiaryChanged(removed=gone.name),
    )
    turn.remarks.append(Words("{name} is removed.", name=Term(gone.name)))


async def import_creatures(service: RulesService, caller: Caller, data: bytes) -> Outcome:
    language = await language_here(service, caller)
    async with service.filing(caller, light=job_size.light_upload(data)):
        found = await asyncio.to_thread(creature_file.read_with_remarks, data, language)
    return await service.change(caller, _import, found)


def _import(turn: ChangeContext, found: creature_file.BestiaryFile) -> None:
    turn.require_gm(Words("Only a GM can import files."))
    before, bestiary, rules = turn.state.creatures, turn.bestiary, turn.rules
    creatures, remarks = dict(before), list(found.remarks)
    known: dict[str, tuple[Creature, Listing]] = {}
    for place, listing in found.listings.items():
        try:
            old = bestiary.entry(names.clean_name(listing.name))
            by_size = listing.size and not (listing.causes or listing.has_traits or Sizes.is_in(rules))
            if by_size and old.causes == "terror":  # being Large does not make it milder
                listing = listing.but(causes="terror")
            # A blank entry is allowed in a file, but in a command it is probably a mistake.
            waits = listing.is_blank and CreatureRules.of(rules).unrated(old)
            _put(old if waits else CreatureRules.of(rules).listed(old, listing), listing, creatures)
        except Refusal as refusal:
            raise refusal.at(Verbatim("{place} ({name})", place=place, name=listing.name)) from None
        if old.name in known:  # in two languages
            twice = Words(
                "{name} is in the file more than once, and the later one is taken.", name=listing.name
            )
            remarks.append(twice)
        known[old.name] = old, listing
    added = [creature for name, creature in creatures.items() if name not in before]
    updated = [creature for name, creature in creatures.items() if before.get(name, creature) != creature]
    turn.remarks += import_summary(
        len(added), len(updated), len(known) - len(added) - len(updated), found.ignored
    )
    if any(map(CreatureRules.of(rules).unrated, added)):
        turn.remarks.append(Words("A creature without a rating asks for one at its first `/fear`."))
    turn.remarks += abridged([*CreatureRules.of(rules).reservations(list(known.values())), *remarks])
    turn.remarks += [Words("Updated {entry}.", entry=_summary(turn, creature)) for creature in updated]
    turn.remarks += [Words("Added {entry}.", entry=_summary(turn, creature)) for creature in added]
    turn.undoable = creatures != before
    if turn.undoable:
        _save(turn, creatures, kinds.BestiaryChanged(added=len(added), updated=len(updated)))
        _warn_if_open(turn)


def _put(creature: Creature, listing: Listing, creatures: dict[str, Creature]) -> Creature:
    """Store the creature with the listing's families, replacing any copy under a translated name."""
    if is_built_in(creature.name) and creature.name not in creatures:
        for name in [name for name in creatures if filed_as(name) == creature.name]:
            del creatures[name]
    if listing.family:
        creature = creature.holding(families.parse(listing.family))
    creature = creatures[creature.name] = families.joining(creature, listing.kin)
    limits.room_for(Words("creatures"), len(creatures), limits.CREATURES)
    return creature


def _summary(turn: ChangeContext, creature: Creature) -> Words:
    return joined(
        ": ",
        [
            Term(creature.name),
            joined(", ", [CreatureRules.of(turn.rules).entry(creature), families.listed(creature)]),
        ],
    )


def _save(turn: ChangeContext, creatures: dict[str, Creature], event: kinds.BestiaryChanged) -> None:
    turn.play.update(creatures=creatures)
    turn.play.note(event)


def _warn_if_open(turn: ChangeContext) -> None:
    if turn.record.open:
        turn.remarks.append(
            Words(
                "Players can see this, as the campaign has no GM yet. `/campaign claim` makes it yours alone."
            )
        )


def _require_no_scene(turn: ChangeContext, refusal: Words) -> None:
    if turn.state.here.id or turn.state.elsewhere:
        raise Refusal(refusal)
