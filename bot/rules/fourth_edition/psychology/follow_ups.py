"""Rally and Frighten, which a Leadership test and an Intimidate test earn."""

from bot.rules.base import limits
from bot.rules.engine import modifiers, scenes
from bot.rules.engine.follow_ups import FollowUp
from bot.rules.engine.play import Play
from bot.rules.fourth_edition.creatures import CreatureTraits, traits_of
from bot.rules.fourth_edition.events import Intimidated
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology.threats import level_against
from bot.rules.fourth_edition.state import (
    Fear,
    SceneState,
    Threat,
    fears_now,
    hates,
    is_immune,
)
from bot.rules.interface import EverydayRules, RuleSet, Step
from bot.rules.model import Character, Check, Creature, Encounter, Modifier, Source, ref, traits
from bot.rules.model.events import ModifierAdded
from bot.rules.text.skills import group_of
from bot.words import Term, Words

_RALLIED = Modifier(10, rounds=2, reason=str(Term("Rally")), not_for_recovery=True)
_INTIMIDATED = 1  # the rating of the Fear


def _bonus(character: Character, stat: str, test: Check) -> int:
    """Return a characteristic's bonus. A sheet that lacks it goes by the skill that was tested."""
    assert test.made
    return character.profile.get(stat, test.made.score) // 10


def _on_their_side(first: Character, second: Character) -> bool:
    return (not first.npc or first.npc.follower) == (not second.npc or second.npc.follower)


def _others(rules: RuleSet, character: Character) -> list[Character]:
    return [c for c in rules.campaign.cast if c.id != character.id and not (c.out or c.away)]


class Rally(FollowUp):
    key, label = "rally", Words("Rally")
    effect = Words("Each gets +10 on Psychology tests until the end of the next round.")

    def reach(self, rules: RuleSet, character: Character, test: Check) -> int:
        if group_of(test.stat) not in ("Leadership", "Ld") or not (test.made and test.made.passed):
            return 0
        return _bonus(character, "Fel", test) + test.made.levels if rules.campaign.here.id else 0

    def targets(self, rules: RuleSet, character: Character, test: Check) -> list[Character]:
        others = (c for c in _others(rules, character) if _RALLIED not in c.modifiers)
        able = (c for c in others if len(_unrallied(c)) < limits.MODIFIERS)
        return sorted(able, key=lambda other: not _on_their_side(character, other))

    def affect(self, play: Play, character: Character, targets: list[Character]) -> None:
        for ally in targets:
            rallied = ally.but(modifiers=(*_unrallied(ally), _RALLIED))
            modifiers.apply(play, Step(rallied, ModifierAdded(ref(ally), modifier=_RALLIED)))


def _unrallied(character: Character) -> list[Modifier]:
    return [held for held in character.modifiers if held.but(rounds=_RALLIED.rounds) != _RALLIED]


class Frighten(FollowUp):
    key, label = "frighten", Words("Frighten")
    effect = Words("Each becomes Afraid, with Fear 1.")

    def reach(self, rules: RuleSet, character: Character, test: Check) -> int:
        other = test.opponent
        if group_of(test.stat) != "Intimidate" or not (test.made and other):
            return 0
        if other.number is None and other.working.stat not in ("CL", "WP"):
            return 0
        strength = _bonus(character, "S", test) + character.of(SceneState).frenzied
        return strength + (EverydayRules.of(rules).lead(test.made, other.working) or 0)

    def targets(self, rules: RuleSet, character: Character, test: Check) -> list[Character]:
        source, opponent = _as_source(rules, character), test.opponent and test.opponent.who
        able = [
            c
            for c in _others(rules, character)
            if not (traits.level(c.traits, "iron-will") or "immune" in c.traits or is_immune(c))
            if not (source and fears_now(c, source.id)) and not _hates(c, character)
        ]
        opposed = [
            c for c in able if opponent and (c.id == opponent.id or (c.npc and c.npc.name == opponent.npc))
        ]
        return [*opposed, *(c for c in able if c not in opposed and not _on_their_side(character, c))]

    def affect(self, play: Play, character: Character, targets: list[Character]) -> None:
        if not (source := _as_source(play.rules, character)):
            menace = CreatureTraits(
                True, _INTIMIDATED, for_all=True, character=character.id, intimidating=True
            )
            source = scenes.bring(play, Creature(character.name).holding(menace), hidden=False)
            for other in play.campaign.cast:
                play.put(other.meeting(Encounter(source=source.id, exempt=True)))
        for target in (play.campaign.characters[target.id] for target in targets):
            afraid = target.meeting(Encounter(source=source.id).holding(Fear(True, _INTIMIDATED)))
            step = Step(afraid.but(last_test=None), Intimidated(ref(target), source.ref))
            play.apply(grudges.overriding(play.campaign, step))


def _hates(target: Character, character: Character) -> bool:
    """Return whether the target is gripped by a Hatred that names the character or their mob."""
    foe = Threat(creature=(character.npc or character).name)
    return any(map(hates, target.encounters)) and bool(level_against(target, "hatred", foe))


def _as_source(rules: RuleSet, character: Character) -> Source | None:
    """Return the source that stands for the character's Intimidate tests in this scene."""
    menaces = ((source, traits_of(source.kind)) for source in rules.campaign.here.present)
    return next(
        (s for s, menace in menaces if menace.intimidating and menace.character == character.id), None
    )
