"""What players may know. Everything that leaves the service for them passes through here."""

from collections.abc import Iterable, Iterator

from bot.pacing import pause
from bot.rules.base.visibility import known
from bot.rules.engine import scenes
from bot.rules.engine.play import Play
from bot.rules.interface import CreatureRules
from bot.rules.model import (
    Bestiary,
    Campaign,
    Character,
    Creature,
    Entry,
    Event,
    Modifier,
    Ref,
    Source,
    families,
)
from bot.rules.model.bestiary import is_as_built_in, is_built_in, spellings
from bot.rules.model.events import ModifierEvent
from bot.rules.narration.facts import Fact
from bot.rules.text import names
from bot.service.core import ledgers
from bot.service.core.ledgers import TABLE, closed_event
from bot.words import Term, Words

UNSEEN = str(Term("Something unseen"))


def is_secret(event: Event, state: Campaign) -> bool:
    return event.source is not None and event.source.id in state.secrets


def veiled_event(event: Event, state: Campaign) -> Event:
    pause()
    event = known(event, state.secrets)
    if isinstance(event, ModifierEvent):
        return event.but(modifier=_veiled_modifier(event.modifier, state))
    if event.source and is_secret(event, state):
        return event.but(source=Ref(event.source.id, _veiled_name(state.here.sources.get(event.source.id))))
    return event


def veiled_events(events: Iterable[Event], state: Campaign, reader: int = TABLE) -> tuple[Event, ...]:
    """Return the events as a player may know them. `reader` says whose private ledgers they may open."""
    seen = (veiled_event(event, state) for event in events if not _is_withheld(event, state))
    return tuple(filter(None, (closed_event(e) if _is_closed(e, state, reader) else e for e in seen)))


def _is_withheld(event: Event, state: Campaign) -> bool:
    return event.is_gm_only or (event.is_prelude and is_secret(event, state))


def _is_closed(event: Event, state: Campaign, reader: int) -> bool:
    return event.character is not None and ledgers.is_closed(state, reader, event.character.id)


def veiled_facts(facts: Iterable[Fact], state: Campaign, reader: int = TABLE) -> Iterator[Fact]:
    for fact in facts:
        if not _is_withheld(fact.event, state):
            event, after = veiled_event(fact.event, state), known(fact.after, state.secrets)
            source = fact.source and _veiled_source(fact.source, state)
            seen = Fact(event, fact.entry, fact.round, fact.records, after, source, fact.refund)
            if left := ledgers.closed_fact(seen) if _is_closed(event, state, reader) else seen:
                yield left


def veiled_character(character: Character, state: Campaign, reader: int = TABLE) -> Character:
    pause()
    character = known(character, state.secrets)
    if ledgers.is_closed(state, reader, character.id):
        character = ledgers.closed_character(character)
    if not character.modifiers:
        return character
    return character.but(modifiers=tuple(_veiled_modifier(held, state) for held in character.modifiers))


def _veiled_modifier(modifier: Modifier, state: Campaign) -> Modifier:
    if not (modifier.unshown or modifier.hidden):
        return modifier
    foe, shown = modifier.against, (shown.creature for shown in state.shown.values())
    unshown = modifier.unshown and _is_unshown(foe, state) and foe not in families.among(shown)
    if unshown or any(id in state.secrets for id in modifier.hidden):
        return modifier.but(against="", unshown=True, hidden=())
    return modifier.but(unshown=False, hidden=())


def _veiled_source(source: Source, state: Campaign) -> Source:
    source = known(source, state.secrets)
    return source.but(name=_veiled_name(source), creature=UNSEEN) if source.id in state.secrets else source


def veiled_entry(entry: Entry, state: Campaign, reader: int = TABLE) -> Entry:
    events = veiled_events(entry.events, state, reader)
    secret = entry.action == "/terror" and any(is_secret(event, state) for event in entry.events)
    return entry.but(events=events, action="/fear" if secret else entry.action)


def veiled_state(state: Campaign, reader: int = TABLE) -> Campaign:
    """Built up from what the table may know: a new field is secret until it is named here, or marked."""
    listed = (shown.creature for shown in state.shown.values() if not shown.improvised)
    return Campaign(
        settings=state.settings,
        house_chart=state.house_chart,
        here=state.here.but(
            sources={id: _veiled_source(one, state) for id, one in state.here.sources.items()}
        ),
        characters={
            id: veiled_character(character, state, reader) for id, character in state.characters.items()
        },
        creatures={creature.name: creature for creature in listed if not is_as_built_in(creature)},
        last_id=state.last_id,
        shown=state.shown,
    )


def show(play: Play, creature: Creature) -> None:
    """Its ratings under other rules stay as secret as they were."""
    key, earlier = names.key(creature.name), play.campaign.shown.get(names.key(creature.name))
    known = earlier.creature if earlier else Bestiary().creatures.get(key, Creature(""))
    improvised = not is_built_in(creature.name) and key not in map(names.key, play.campaign.creatures)
    scenes.show(play, CreatureRules.of(play.rules).revealed(known, creature), improvised)


def show_the_scene(play: Play) -> None:
    """Format 1 has no record of what was shown, but the table can see the scene's public sources."""
    for source in play.campaign.here.sources.values():
        if source.id not in play.campaign.secrets and names.key(source.creature) not in play.campaign.shown:
            show(play, source.kind)


def is_guess(name: str, state: Campaign) -> bool:
    """Return whether the table has only used this name, with no word that it is one of the GM's secrets."""
    key = names.key(name)
    shown, secrets = state.shown.get(key), (*state.creatures, *_hidden_kinds(state))
    return bool(shown and shown.improvised and key in map(names.key, secrets))


def _is_unshown(name: str, state: Campaign) -> bool:
    return names.key(name) not in state.shown or is_guess(name, state)


def stays_hidden(name: str, state: Campaign) -> bool:
    """Return whether one of this kind came hidden, and no GM has shown the kind since."""
    return bool(_hidden_kinds_called(name, state))


def stop_hiding(play: Play, name: str) -> None:
    """Let the next of this kind come openly. Those that came hidden stay so."""
    if kinds := _hidden_kinds_called(name, play.campaign):
        secrets = play.campaign.secrets
        shown = {
            id: secret.but(kind_shown=True) for id, secret in secrets.items() if secret.creature in kinds
        }
        play.update(secrets=secrets | shown)


def _hidden_kinds(state: Campaign) -> list[str]:
    return list(dict.fromkeys(secret.creature for secret in state.secrets.values() if not secret.kind_shown))


def _hidden_kinds_called(name: str, state: Campaign) -> list[str]:
    """An article, a plural or a number does not make it another kind."""
    forms = {*spellings(name), *spellings(name.rstrip("0123456789"))}
    return [kind for kind in _hidden_kinds(state) if not forms.isdisjoint(spellings(kind))]


def bestiary_of(state: Campaign) -> Bestiary:
    """Return the bestiary, with the names that were made up at the table, openly or for a hidden source."""
    improvised = (shown.creature for shown in state.shown.values() if shown.improvised)
    return Bestiary(state.creatures.values(), [*improvised, *map(Creature, _hidden_kinds(state))])


def labelled(state: Campaign) -> dict[str, Source]:
    """The scene's sources under names that tell them apart, though hidden ones were numbered apart."""
    labels: dict[str, Source] = {}
    for source in sorted(state.here.present, key=lambda source: source.unseen > 0):
        clash = any(names.key(source.name) == names.key(label) for label in labels)
        name = Term(source.name)
        labels[Words("{name} (unseen {number})", name=name, number=source.unseen) if clash else name] = source
    return labels


def _veiled_name(source: Source | None) -> str:
    return f"{UNSEEN} {source.unseen}" if source and source.unseen > 1 else UNSEEN
