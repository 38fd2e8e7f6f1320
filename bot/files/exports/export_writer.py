"""Writing a campaign out."""

import gzip
import io
import re
from contextlib import nullcontext

from anyascii import anyascii
from msgspec import UNSET, Raw
from msgspec.json import Encoder
from msgspec.structs import asdict

from bot.files.exports import open_tests
from bot.files.exports.compression import BETWEEN, CLOSES, OPENS, Packed
from bot.files.exports.export_format import (
    FORMAT,
    CampaignOut,
    CharacterOut,
    EffectOut,
    EntryOut,
    NpcOut,
    SceneOut,
)
from bot.rules.base import limits
from bot.rules.engine import npcs
from bot.rules.flat_records import FlatEncounter, FlatTrial, others
from bot.rules.interface import SheetFields
from bot.rules.interface.registry import RULE_SETS, rules_of
from bot.rules.model import (
    Campaign,
    Character,
    Creature,
    Disorders,
    Entry,
    Event,
    InsanityPoints,
    Npc,
    Source,
)
from bot.rules.model import events as kinds
from bot.rules.narration.particulars import Noted, note_of

encode = Encoder(enc_hook=str).encode  # `Words` go out as their English


def file_stem(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", anyascii(name).lower())[: limits.NAME].strip("-") or "campaign"


def entry_json(entry: Entry) -> bytes:
    author = str(entry.author) if entry.author else None
    events = Raw(encode([_noted(event) if isinstance(event, Noted) else event for event in entry.events]))
    return encode(EntryOut(entry.number, entry.at, author, entry.action, entry.undone, events))


def _noted(event: Noted) -> Event:
    """Other programs read the particulars in English, as `note`."""
    if not (note := note_of(event)[: 4 * limits.NOTE]):
        return event
    return event.but(reason=note) if isinstance(event, kinds.IpChanged) else event.but(note=note)


def _keys(value: Creature | Source) -> dict[str, object]:
    return {key: held for key, held in asdict(value).items() if key != "own" or held}


def write(name: str, state: Campaign, history: Packed | list[bytes], upload_limit: int) -> dict[str, bytes]:
    """Files by name, from `history` given newest first.

    The first file always imports. History too long for that goes on, oldest last, in further files.
    """
    views = {key: state.within(key) for key in (0, *state.elsewhere)}
    view_of = {id: view for view in views.values() for id in view.characters}
    chart = state.house_chart.text if state.house_chart else None
    head: dict[str, object] = {
        "format": FORMAT,
        "campaign": CampaignOut(name, round=state.here.round, chart=chart, **asdict(state.settings)),
        "characters": [_character(view_of[character.id], character) for character in state.roster],
        "npcs": [_npc(view_of, npc, members) for npc, members in npcs.mobs(state.npcs).items()],
        "sources": [_keys(source) for source in state.here.sources.values()],
        "hidden": sorted(state.secrets.values(), key=lambda secret: secret.id),
        "creatures": [_keys(state.creatures[name]) for name in sorted(state.creatures)],
        "shown": [
            _keys(shown.creature) | {"improvised": shown.improvised}
            for shown in sorted(state.shown.values(), key=lambda shown: shown.order)
        ],
    }
    if state.elsewhere:
        head["scenes"] = [
            SceneOut(key, view.here.round, list(view.characters), list(view.here.sources.values()))
            for key, view in views.items()
            if key
        ]
    packed = history if isinstance(history, Packed) else Packed(history)
    files: dict[str, bytes] = {}
    done = 0
    while done < len(packed.sizes) or not files:
        stem = file_stem(name) + (f"-older-history-{len(files)}" if files else "")
        data, count = _fit(encode(head)[:-1], packed, done, min(upload_limit, limits.UPLOAD))
        files[stem + (".json" if data.startswith(b"{") else ".json.gz")] = data
        head, done = {"format": FORMAT, "older_history_of": name}, done + count
    return files


def _fit(head: bytes, history: Packed, done: int, packed_limit: int) -> tuple[bytes, int]:
    """One file with as many of the newest entries left as the limits allow, and how many that is."""
    sizes = history.sizes[done:]
    count, room = 0, limits.UNPACKED_EXPORT - len(head) - 20
    while count < len(sizes) and (room := room - sizes[count] - 2) >= 0:
        count += 1
    while True:
        plain = len(head) + sum(sizes[:count]) + 2 * count + 20 <= packed_limit
        file = io.BytesIO()
        with (
            nullcontext(file)
            if plain
            else gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as out
        ):
            out.write(head + OPENS)
            for later, entries in enumerate(history.oldest_first(done, done + count)):
                out.write(BETWEEN * bool(later) + BETWEEN.join(entries))
            out.write(CLOSES)
        if file.tell() <= packed_limit or count <= 1:
            return file.getvalue(), count
        count = max(int(count * 0.95 * packed_limit / file.tell()), 1)


def _npc(view_of: dict[int, Campaign], npc: Npc, members: list[Character]) -> NpcOut:
    scores, traits, skills = members[0].profile, members[0].traits, members[0].skills
    usual = _character(
        view_of[members[0].id], Character(id=0, name="", profile=scores, traits=traits, skills=skills)
    )
    own = [
        {k: v for k, v in _character(view_of[member.id], member).items() if v != usual.get(k)}
        for member in members
    ]
    rest = {stat: score for stat, score in scores.items() if stat not in ("CL", "WP")}
    return NpcOut(
        npc.name,
        len(members),
        npc.follower,
        scores.get("CL"),
        scores.get("WP"),
        npc.id,
        rest,
        traits,
        own,
        skills,
    )


def _character(state: Campaign, character: Character) -> dict[str, object]:
    condition = rules_of(state).condition(character)
    written = CharacterOut(
        name=character.name,
        cl=character.profile.get("CL"),
        wp=character.profile.get("WP"),
        insanity_points=character.of(InsanityPoints).points,
        fate_points=character.fate,
        disorders=character.of(Disorders).names,
        effect=EffectOut(condition.name, condition.rounds_left) if condition else None,
        id=character.id,
        player=str(character.owner) if character.owner else None,
        profile={stat: score for stat, score in character.profile.items() if stat not in ("CL", "WP")},
        traits=character.traits,
        lifetime_insanity_points=character.of(InsanityPoints).lifetime,
        insanity_test_due=character.of(InsanityPoints).due,
        disorders_owed=character.of(Disorders).owed,
        away=character.away,
        out_of_scene=character.out,
        encounters=tuple(map(FlatEncounter.of, character.encounters)),
        waiting=tuple(FlatTrial.of(trial, state) for trial in character.waiting),
        own=others(character),
        modifiers=character.modifiers or UNSET,
        player_name=character.player_name or UNSET,
        retired=character.retired,
        notes=character.notes,
        skills=character.skills,
        open_tests=open_tests.written(character) or UNSET,
    )
    keys = {key: value for key, value in asdict(written).items() if value is not UNSET}
    # An edition that was played before still shows what it has left on the character.
    played = {state.settings.rules, *(value.rules for value in character.own)}
    for rule_set in (rule_set for key, rule_set in RULE_SETS.items() if key in played):
        keys |= SheetFields.of(rule_set(state)).exported(character)
    return keys
