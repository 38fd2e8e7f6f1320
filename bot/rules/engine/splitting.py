"""Moving characters between scenes. Each function takes the whole campaign, and not one scene's view."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine.play import Play
from bot.rules.interface import RoundRules
from bot.rules.model import Character, Scene, Source, ref
from bot.rules.model.events import ChangedScene, ScenesMerged, SceneSplit
from bot.rules.text import names
from bot.words import Words


def split(play: Play, movers: list[Character], channel: int) -> int:
    """Put the characters in this channel's own scene, and return its key."""
    scenes, places = _scenes(play), play.campaign.places
    origins = {places.get(character.id, 0) for character in movers}
    deserted = [key for key in sorted(origins) if key and _leaves_no_player(play, scenes[key], movers)]
    key = next((key for key, scene in scenes.items() if key and scene.channel == channel), 0)
    opens = not (key or deserted)
    if opens:
        limits.room_for(Words("scenes"), len(scenes) + 1, limits.SCENES)
        key = play.new_id()
        scenes[key] = Scene(key, max(1, *(scenes[origin].round for origin in origins)), split=True)
    key = key or deserted[0]  # a whole scene is taken up here as it stands
    scenes[key] = scenes[key].but(channel=channel)
    play.note(SceneSplit(scene=key, opens=opens))
    if absorbed := tuple(origin for origin in deserted if origin != key):
        play.note(ScenesMerged(scenes=absorbed))
    for origin in sorted(origins - {key}):
        going = [character.id for character in movers if places.get(character.id, 0) == origin]
        _move(play, scenes, scenes[origin].members if origin in deserted else going, origin, key)
    _keep(play, {other: scene for other, scene in scenes.items() if other not in absorbed})
    return key


def merge(play: Play, into: int) -> None:
    """Make every scene one with the main scene. That keeps its round, or else takes that of `into`."""
    scenes = _scenes(play)
    merged = tuple(key for key in scenes if key)
    if not scenes[0].id:
        scenes[0] = Scene(play.new_id(), scenes[into or merged[0]].round)
    play.note(ScenesMerged(scenes=merged))
    for key in merged:
        _move(play, scenes, scenes[key].members, key, 0, every_source=True)
    _keep(play, {0: scenes[0]})


def _scenes(play: Play) -> dict[int, Scene]:
    return {0: play.campaign.here} | play.campaign.elsewhere


def _keep(play: Play, scenes: dict[int, Scene]) -> None:
    play.update(here=scenes.pop(0), elsewhere=scenes)


def _leaves_no_player(play: Play, scene: Scene, movers: list[Character]) -> bool:
    staying = set(scene.members) - {character.id for character in movers}
    others = [c for id, c in play.campaign.characters.items() if id in staying]
    return not others or (any(not c.npc for c in movers) and all(c.npc or c.retired for c in others))


def _move(
    play: Play,
    scenes: dict[int, Scene],
    ids: Collection[int],
    origin: int,
    to: int,
    every_source: bool = False,
) -> None:
    """Move the characters with the sources that they have faced. One that only they faced leaves too."""
    old, new, places = scenes[origin], scenes[to], play.campaign.places
    there = [c for c in play.campaign.characters.values() if places.get(c.id, 0) == origin]
    movers, stayers = [c for c in there if c.id in ids], [c for c in there if c.id not in ids]
    taken, kept = set(old.sources) if every_source else _faced(movers), _faced(stayers)
    sources = _joined(new.sources, [source for id, source in old.sources.items() if id in taken], play)
    left = {id: source for id, source in old.sources.items() if id in kept or id not in taken}
    scenes[origin] = old.but(sources=left, members=tuple(id for id in old.members if id not in ids))
    members = tuple(sorted({*new.members, *(c.id for c in movers)})) if to else ()
    scenes[to] = new.but(sources=sources, members=members)
    for character in movers:
        # A reroll would have to reach into the other scene's cards.
        moved = RoundRules.of(play.rules).renumbered(character, new.round - old.round).but(last_test=None)
        for gone in _faced([moved]) - sources.keys():
            moved = moved.forgetting(gone)
        play.note(ChangedScene(ref(moved)), after=play.put(moved))


def _faced(characters: list[Character]) -> set[int]:
    met = (met.source for c in characters for met in c.encounters)
    return set(filter(None, (*met, *(trial.source for c in characters for trial in c.waiting))))


def _joined(sources: dict[int, Source], coming: list[Source], play: Play) -> dict[int, Source]:
    """Return the sources of both scenes, under names that tell them apart."""
    sources, secrets = dict(sources), play.campaign.secrets
    for source in sorted(coming, key=lambda source: source.gone):
        if held := sources.get(source.id):
            sources[source.id] = held.but(gone=held.gone and source.gone)
        elif len(sources) < limits.SOURCES:
            # A public "Dragon 2" would betray a hidden first dragon.
            taken = {
                names.key(s.name) for s in sources.values() if source.id in secrets or s.id not in secrets
            }
            name = names.numbered(source.creature, taken) if names.key(source.name) in taken else source.name
            unseen = source.unseen and 1 + max((s.unseen for s in sources.values()), default=0)
            sources[source.id] = source.but(name=name, unseen=unseen)
        elif not source.gone:
            raise Refusal(
                "A scene holds {most} sources at most. Use `/source remove` or `/scene end`.",
                most=len(sources),
            )
    return dict(sorted(sources.items()))
