"""The state of play in an export, section by section, held to the same limits as the commands."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import msgspec

from bot.errors import Refusal
from bot.files.exports import npc_reader, open_tests
from bot.files.exports.export_format import (
    FORMAT,
    CampaignOut,
    CharacterOut,
    CreatureOut,
    EntryOut,
    Export,
    NpcOut,
    SceneOut,
    ShownOut,
    without_foreign,
)
from bot.files.importing.player_column import player_name
from bot.rules.base import Dice, limits
from bot.rules.base.edition_state import revive
from bot.rules.chart import file as chart_file
from bot.rules.engine import npcs
from bot.rules.flat_records import held
from bot.rules.interface import Durations, SheetFields, registry
from bot.rules.interface.registry import rules_of
from bot.rules.model import (
    Campaign,
    Character,
    Creature,
    Disorders,
    InsanityPoints,
    Modifier,
    Npc,
    Scene,
    Secret,
    Settings,
    Shown,
    Source,
    profile,
    traits,
)
from bot.rules.text import names, skills
from bot.words import Words

T = TypeVar("T")
_SECTION = 8 * limits.MB  # more than any campaign within the limits needs, history apart
_NPC_SECTION = _SECTION * limits.NPCS // limits.CHARACTERS


class _Object(msgspec.Struct, gc=False):
    """Any, with its keys left unread."""


def restored(data: bytes) -> tuple[str, Campaign, list[EntryOut]]:
    with reading_in("That is not a whole fearbot export"):
        export = msgspec.json.decode(data, type=Export)
        if export.format != FORMAT:
            raise Refusal(
                "it is in format {format}, and this fearbot reads format {other_format}. Upgrade the bot.",
                format=export.format,
                other_format=FORMAT,
            )
        if export.older_history_of is not None:
            raise Refusal("it holds only older history. Import the first file of the export.")
    with reading_in("In `campaign`"):
        about = msgspec.convert(without_foreign(_section(export.campaign, dict[str, Any])), CampaignOut)
        name = names.clean_label(about.name)
        settings = Settings(
            registry.checked(about.rules),
            about.rolls,
            about.terror_ip,
            about.threshold,
            about.joining,
            about.pings,
            about.language,
            about.ledgers,
        )
        state = Campaign(
            settings, chart_file.parse(about.chart) if about.chart else None, here=Scene(0, about.round)
        )
    state = _with_characters(_with_scenes(_with_bestiary(state, export), export.scenes), export.characters)
    state = _with_npcs(state, export.npcs)
    with reading_in("In `history`"):
        history = msgspec.json.decode(export.history, type=list[EntryOut])
    return name, state, history


@contextmanager
def reading_in(place: str, **slots: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place, **slots) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("{error}.", error=error).at(place, **slots) from None


def sized(raw: msgspec.Raw, most: int = _SECTION) -> msgspec.Raw:
    if len(raw) > most:
        raise Refusal("it is over the limit of {section} MB.", section=most // limits.MB)
    return raw


def _section(raw: msgspec.Raw, kind: Any) -> Any:
    return msgspec.json.decode(sized(raw), type=kind, dec_hook=revive)


def _list(raw: msgspec.Raw, kind: type[T], what: Words, most: int) -> list[T]:
    limits.room_for(what, len(_section(raw, list[_Object])), most)
    items: list[T] = msgspec.convert(_keys(raw), list[kind], dec_hook=revive)  # type: ignore[valid-type]
    return items


def _keys(raw: msgspec.Raw) -> list[dict[str, Any]]:
    return list(map(without_foreign, _section(raw, list[dict[str, Any]])))


def _added(raw: msgspec.Raw, most: int = _SECTION) -> msgspec.Raw:
    """A section that release 1 ignored is another program's, unless it lists objects."""
    try:
        msgspec.json.decode(sized(raw, most), type=list[_Object])
    except msgspec.ValidationError:
        return msgspec.Raw(b"[]")
    return raw


def _distinct(values: Iterable[object]) -> None:
    for value, times in Counter(values).most_common(1):
        if times > 1:
            raise Refusal("{value} stands twice.", value=value)


def _named(things: list[Any]) -> dict[int, Any]:
    _distinct(thing.id for thing in things)
    if any(not thing.id for thing in things):
        raise Refusal("an id cannot be 0.")
    return {
        thing.id: thing.but(name=names.clean_name(thing.name), creature=names.clean_name(thing.creature))
        for thing in sorted(things, key=lambda thing: thing.id)
    }


def _with_bestiary(state: Campaign, export: Export) -> Campaign:
    with reading_in("In `sources`"):
        sources = _named(_list(export.sources, Source, Words("sources"), limits.SOURCES))
    with reading_in("In `hidden`"):
        secrets = _named(_section(export.hidden, list[Secret]))
    with reading_in("In `creatures`"):
        listed = _list(export.creatures, CreatureOut, Words("creatures"), limits.CREATURES)
        creatures = [_creature(written) for written in listed]
        _distinct(names.key(creature.name) for creature in creatures)
    with reading_in("In `shown`"):
        seen = _list(_added(export.shown), ShownOut, Words("creatures"), limits.CREATURES)
        _distinct(names.key(written.name) for written in seen)
        shown = {
            names.key(s.name): Shown(_creature(s), order, s.improvised) for order, s in enumerate(seen, 1)
        }
    return state.but(
        here=state.here.but(sources=sources),
        secrets=secrets,
        creatures={c.name: c for c in creatures},
        shown=shown,
    )


def _with_scenes(state: Campaign, raw: msgspec.Raw) -> Campaign:
    with reading_in("In `scenes`"):
        listed: list[SceneOut] = _section(_added(raw), list[SceneOut])
        limits.room_for(Words("scenes"), len(listed) + 1, limits.SCENES)
        _distinct(scene.id for scene in listed)
        _distinct(id for scene in listed for id in scene.members)
        scenes = (Scene(s.id, s.round, _named(s.sources), True, 0, tuple(s.members)) for s in listed)
        return state.but(elsewhere={scene.id: scene for scene in scenes})


def _creature(written: CreatureOut) -> Creature:
    return Creature(names.clean_name(written.name), written.rating, written.causes, written.estimate).holding(
        *held(written.own)
    )


def _with_characters(state: Campaign, raw: msgspec.Raw) -> Campaign:
    with reading_in("In `characters`"):
        listed = _list(raw, CharacterOut, Words("characters"), limits.CHARACTERS)
        _distinct(names.key(written.name) for written in listed)
        _distinct(written.id for written in listed if written.id)
        keys = _keys(raw)
    spare = max([0, *(written.id for written in listed), *state.scene_ids, *state.secrets])
    characters = {}
    for number, written in enumerate(listed, 1):
        with reading_in("Character {number} ({name})", number=number, name=written.name):
            character = _character(state, written, keys[number - 1]).but(id=written.id or spare + number)
        characters[character.id] = character
    return state.but(characters=dict(sorted(characters.items())))


def _with_npcs(state: Campaign, raw: msgspec.Raw) -> Campaign:
    with reading_in("In `npcs`"):
        listed: list[NpcOut] = msgspec.json.decode(_added(raw, _NPC_SECTION), type=list[NpcOut])
        limits.room_for(Words("NPCs"), sum(written.count for written in listed), limits.NPCS)
        mobs = [(written, npc_reader.members(written)) for written in listed]
        ids = [*(npc.id for npc in listed), *(member.id for _, members in mobs for member, _ in members)]
        _distinct(filter(None, [*ids, *state.characters]))
    spare = count(1 + max([0, *ids, *state.characters, *state.scene_ids, *state.secrets]))
    taken = [character.name for character in state.roster]
    characters = dict(state.characters)
    for number, (written, members) in enumerate(mobs, 1):
        with reading_in("NPC {number} ({name})", number=number, name=written.name):
            npc = Npc(written.id or next(spare), npcs.clean_name(written.name), written.follower)
            for member, keys in members:
                character = _character(state, member, keys, npc).but(id=member.id or next(spare))
                characters[character.id] = npc_reader.checked(state, character)
            taken += [
                npc.name,
                *(member.name for member, _ in members if member.name != written.name or members[1:]),
            ]
    with reading_in("In `npcs`"):
        _distinct(map(names.key, taken))
    return state.but(characters=dict(sorted(characters.items())))


def _character(
    state: Campaign, written: CharacterOut, keys: dict[str, object], npc: Npc | None = None
) -> Character:
    if key := next((key for key, scene in state.elsewhere.items() if written.id in scene.members), 0):
        state = state.but(here=state.elsewhere[key])
    scores = {stat: score for stat, score in (("CL", written.cl), ("WP", written.wp)) if score is not None}
    for sources in (
        [met.source for met in written.encounters],
        [t.source for t in written.waiting if t.source],
    ):
        _distinct(sources)
        if strays := set(sources) - {0, *state.here.sources}:
            raise Refusal("source {strays} is not in `sources`.", strays=min(strays))
    _distinct(map(names.key, written.disorders))
    character = Character(
        id=written.id,
        name=names.clean_name(written.name),
        profile=profile.checked(written.profile | scores),
        owner=int(written.player) if written.player else None,
        player_name=player_name(written.player_name) if written.player_name and not written.player else "",
        traits=traits.checked(written.traits),
        skills=skills.checked({skills.named(skill): total for skill, total in written.skills.items()}),
        away=written.away,
        retired=written.retired,
        npc=npc,
        notes={names.clean_label(name): names.clean_note(text) for name, text in written.notes.items()},
        fate=written.fate_points,
        out=written.out_of_scene,
        modifiers=tuple(map(_modifier, written.modifiers or ())),
        encounters=tuple(met.read() for met in written.encounters),
        waiting=tuple(trial.read() for trial in written.waiting),
    ).holding(
        *held(written.own),
        InsanityPoints(
            written.insanity_points,
            max(written.lifetime_insanity_points, written.insanity_points),
            written.insanity_test_due,
        ),
        Disorders(tuple(map(names.clean_label, written.disorders)), written.disorders_owed),
    )
    stored = character
    for rule_set in registry.RULE_SETS.values():
        character = SheetFields.of(rule_set(state)).imported(character, keys)
    if character.retired:
        return character.between_scenes().but(owner=None)
    if character == stored:  # or a reroll would wipe out an edit to an edition's own keys
        character = open_tests.read(state, character, written.open_tests or ())
    rules, effect = rules_of(state), written.effect
    # An edit to an edition's own keys may have left `effect` behind.
    if effect is None or effect.name in (
        now.name for now in map(rules.condition, (stored, character)) if now
    ):
        return character
    if effect.name not in (condition.name for condition in rules.conditions()):
        raise Refusal("{name} is not an effect in {title}.", name=effect.name, title=rules.title)
    if Durations.is_in(rules) and effect.rounds_left is None:
        raise Refusal("{name} needs `rounds_left`.", name=effect.name)
    return rules.set_effect(character, effect.name, effect.rounds_left, Dice()).character


def _modifier(written: Modifier) -> Modifier:
    if bool(written.amount) == written.immune:
        raise Refusal("a modifier needs either an `amount` or `immune`.")
    against = written.against and names.clean_label(written.against)
    return written.but(against=against, reason=names.clean_note(written.reason))
