"""Questions that change nothing."""

import re
from fractions import Fraction

from bot.errors import Refusal
from bot.files.importing import party as party_file
from bot.rules.base import Value, limits
from bot.rules.chart import Chart, chart_of
from bot.rules.engine import npcs, odds
from bot.rules.interface import CreatureRules, HouseChart, Odds, RollRules, Track
from bot.rules.model import Bestiary, Campaign, Character, Creature, Source, traits
from bot.rules.model.traits import TRAITS
from bot.rules.text import names
from bot.service.core import Board, CallerContext, Completions, Who, character_lookup, secrecy
from bot.service.core.caller_context import NO_CHARACTERS
from bot.service.core.completions import among
from bot.service.core.public_view import board
from bot.service.fight import one_off, scene, sources
from bot.service.fight.request import Request
from bot.words import Term, Words, joined, signed


class HelpAudience(Value, frozen=True):
    """Whom `/help` is for."""

    board: Board
    gm: bool = True
    character: bool = False  # they play one
    open: bool = False


class Forecast(Value, frozen=True):
    state: Campaign
    source: Creature
    modifier: int
    odds: list[tuple[Character, Odds]]
    anyone_routs: Fraction
    hints: list[Words]
    headline: Words | None = None  # its strength to these characters


def reader(seat: CallerContext) -> HelpAudience:
    """Everyone has a GM's powers in an open campaign, so there it goes by whom they would test."""
    gm = seat.runs_the_game or (seat.gm and not seat.own and seat.usual() is not None)
    return HelpAudience(board(seat), gm, bool(seat.own), seat.record.open)


def roster(seat: CallerContext) -> tuple[Board, bytes]:
    """Return every scene's characters, without anything that has happened to them in another scene."""
    others = {id: character.between_scenes() for id, character in seat.state.absent.items()}
    state = seat.state.but(characters=dict(sorted((seat.state.characters | others).items())))
    if not state.roster:
        raise Refusal(NO_CHARACTERS)
    shown = board(seat).but(state=secrecy.veiled_state(state, seat.reader))
    return shown, party_file.write(shown.state.roster)


def bestiary(seat: CallerContext) -> tuple[Board, Bestiary]:
    """For the caller's eyes only."""
    return board(seat), seat.bestiary


def chart(seat: CallerContext) -> Chart:
    HouseChart.require(seat.rules)
    return chart_of(seat.state)


def may_import(seat: CallerContext) -> None:
    seat.require_gm(Words("Only a GM can import files."))


def forecast(seat: CallerContext, source: str, who: Who, rating: int | None, modifier: int) -> Forecast:
    """For the caller's eyes only."""
    seat.require_options(rating=rating, modifier=modifier)
    named = [character.id for character in seat.who(who)] if who else None
    request = Request(source, named, rating, modifier)
    # Nothing is rolled, so where the rules take any name, a near miss is only pointed out.
    found, hints = _threat(seat, request)
    if not isinstance(found, Creature) and found.id in seat.state.secrets:
        seat.require_named_gm(Words("Only a named GM can see the odds against something unseen."))
    characters = [character for character in seat.who(who or "party") if not character.out]
    if not characters:
        raise Refusal("They are out of the scene; `/scene rejoin` brings them back.")
    if isinstance(found, Source) and any(character.has_faced(found.id) for character in characters):
        new = Words(
            "Someone has already faced {source}, so these are the chances against a new one.",
            source=Term(found.name),
        )
        found, hints = found.kind, [new, *hints]
    trial = request.trial(seat.rules, found)
    foe, known = found if isinstance(found, Creature) else None, seat.known
    chances = odds.for_each(seat.state, [known.characters[c.id] for c in characters], trial, foe)
    each = list(zip(characters, chances, strict=True))
    kind = found if isinstance(found, Creature) else found.kind.but(name=found.name)
    creature = CreatureRules.of(seat.rules).rated(kind, rating, False)
    hints = [*hints, *CreatureRules.of(seat.rules).hints(creature, False)]
    headline = odds.headline(seat.state, characters, trial, creature)
    return Forecast(known, creature, modifier, each, odds.anyone_routs(chances), hints, headline)


def _threat(seat: CallerContext, request: Request) -> tuple[Source | Creature, list[Words]]:
    try:
        return one_off.identify_or_refuse(seat, request)
    except Refusal:
        if CreatureRules.of(seat.rules).unrated(Creature(str(request.source))):
            raise
        return one_off.identify_or_refuse(seat, request.but(as_typed=True))


_MOST_CHOICES = 25


def _or_as_typed(typed: str, found: Completions) -> Completions:
    """For an option that takes any name. Enter takes the first choice, so a mere likeness never leads."""
    typed, wanted = names.tidy(typed), names.key(typed)
    if not typed or len(typed) > limits.NAME or any(wanted in _keys(value) for _, value in found):
        return found
    if any(wanted in form for _, value in found for form in _keys(value)):
        return [*found[: _MOST_CHOICES - 1], (typed, typed)]
    return [(typed, typed), *found]


def _keys(value: str) -> list[str]:
    return names.keys(Term(value))


def _listed(typed: str, candidates: list[str]) -> Completions:
    """Complete the last of several names between commas."""
    *done, last = [
        *map(names.tidy, names.split(typed, candidates)),
        *[""] * (not typed.rpartition(",")[2].strip()),
    ]
    taken = {names.key(name) for name in done}
    found = names.complete(last, [name for name in candidates if taken.isdisjoint(names.keys(name))])
    return [(joined(", ", [*done, name]), ", ".join([*done, name])) for name in found]


def _own_first(seat: CallerContext) -> list[str]:
    return [c.name for c in sorted(seat.state.playing, key=lambda c: c.owner != seat.caller.user)]


def _npcs(seat: CallerContext, typed: str) -> list[str]:
    """A mob's members are offered once its name has been typed, or they would crowd out everyone else."""
    mobs, last = character_lookup.listed(seat.state.npcs), names.key(typed.rpartition(",")[2])
    members = (c.name for name, mob in mobs.items() if last.startswith(names.key(name)) for c in mob)
    return list(dict.fromkeys([*mobs, *members]))


def complete_npc(seat: CallerContext, typed: str) -> Completions:
    return _listed(typed, _npcs(seat, typed))


def complete_anyone(seat: CallerContext, typed: str) -> Completions:
    return among(typed, [*_own_first(seat), *_npcs(seat, typed)])


def complete_opponent(seat: CallerContext, typed: str) -> Completions:
    """What was typed stays on offer, since a number or a skill may be part of it."""
    own = {character.id for character in seat.own}
    others = [c.name for c in seat.state.playing if c.id not in own]
    return _or_as_typed(typed, among(typed, [*_npcs(seat, typed), *others]))


def complete_character(seat: CallerContext, typed: str) -> Completions:
    return among(typed, _own_first(seat))


def complete_who(seat: CallerContext, typed: str) -> Completions:
    words = ([Term("me")] if seat.own else []) + ([Term("party")] if seat.state.cast else [])
    crowds = [npcs.NPCS, npcs.EVERYONE] if seat.state.npcs else []
    return _listed(typed, [*words, *crowds, *_own_first(seat), *_npcs(seat, typed)])


def complete_who_anywhere(seat: CallerContext, typed: str) -> Completions:
    return complete_who(CallerContext(seat.caller, seat.record.but(state=seat.state.whole())), typed)


def complete_source(seat: CallerContext, typed: str) -> Completions:
    return among(typed, list(secrecy.labelled(seat.without_characters.known)))


def complete_hidden(seat: CallerContext, typed: str) -> Completions:
    return among(typed, list(scene.hidden_sources(seat.without_characters)))


def complete_threat(seat: CallerContext, typed: str) -> Completions:
    """What the text names outright, then the scene, then what was met lately, then the rest."""
    bare = seat.without_characters
    state, rules, typed = bare.known, seat.rules, sources.unlabelled(bare, typed)
    bestiary, present = secrecy.bestiary_of(state), secrecy.labelled(state)
    named = bestiary.named()
    recent = [key for key in sorted(state.shown, key=lambda key: -state.shown[key].order) if key in named]
    keys = names.complete(typed, dict.fromkeys([*recent, *bestiary.creatures, *bestiary.aliases]), 50)
    found = {name: sources.scene_label(name) for name in names.complete(typed, present)}
    frightening = (c.npc or c for c in seat.state.cast if traits.level(c.traits, "frightening"))
    for name in names.complete(typed, dict.fromkeys(who.name for who in frightening)):
        if creature := CreatureRules.of(rules).from_sheets(name, None):
            found.setdefault(name, sources.label(creature, rules))
    exact = bestiary.exactly(typed)
    for creature in filter(None, [exact, *map(named.get, keys)]):
        found.setdefault(creature.name, sources.label(creature, rules))
    first = next((name for name in found if names.key(typed) in names.keys(name)), exact and exact.name)
    choices: Completions = [(found[name], name) for name in sorted(found, key=lambda name: name != first)]
    return choices if first else _or_as_typed(typed, choices)


def complete_creature(seat: CallerContext, typed: str) -> Completions:
    return among(typed, [Term(creature.name) for creature in seat.bestiary.own.values()])


def complete_effect(seat: CallerContext, typed: str) -> Completions:
    return among(typed, [Term(condition.name) for condition in seat.rules.conditions()])


def complete_effect_to_set(seat: CallerContext, typed: str) -> Completions:
    return among(typed, [Term(state.name) for state in seat.rules.conditions() if state.by_hand])


def complete_traits(seat: CallerContext, typed: str) -> Completions:
    return _listed(typed, [*map(Term, TRAITS), Term("none")])


def complete_difficulty(seat: CallerContext, typed: str) -> Completions:
    """A number that was typed leads, so that Enter keeps it."""
    named = {
        joined(" ", [name, signed(value)]): str(value)
        for value, name in RollRules.of(seat.rules).difficulties.items()
    }
    number = re.fullmatch(r"[-+]?[0-9]{1,3}", typed.strip().replace("−", "-"))
    if not number:
        return [(label, named[label]) for label in named if names.key(typed) in "\n".join(names.keys(label))]
    value = int(number[0])
    exact: Completions = [(label, text) for label, text in named.items() if text == str(value)]
    return exact or ([(signed(value), str(value))] if abs(value) <= limits.MODIFIER else [])


def complete_disorder(seat: CallerContext, typed: str) -> Completions:
    return _or_as_typed(typed, among(typed, map(Term, Track.of(seat.rules).listed)))


def complete_suffered(seat: CallerContext, typed: str) -> Completions:
    suffered = {name for c in seat.known.playing for name in Track.of(seat.rules).afflictions(c)}
    return among(typed, map(Term, sorted(suffered)))


def complete_any_creature(seat: CallerContext, typed: str) -> Completions:
    return _or_as_typed(
        typed, among(typed, [Term(creature.name) for creature in seat.bestiary.creatures.values()])
    )
