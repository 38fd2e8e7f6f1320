"""When a character's passing modifiers count, and when they end. Every roll reads them afresh."""

from collections.abc import Iterable

from bot.rules.engine.play import Play
from bot.rules.interface import Exemptions, RuleSet, Step
from bot.rules.interface.registry import rules_of
from bot.rules.model import (
    AppliedModifier,
    AppliedModifiers,
    Campaign,
    Character,
    Creature,
    Modifier,
    PendingTest,
    check,
    families,
    ref,
)
from bot.rules.model.events import ModifierEnded


def aided(
    rules: RuleSet, character: Character, trial: PendingTest, foe: Creature | None = None
) -> PendingTest:
    """Return the test with the modifiers that count in it. `foe` is a source not yet in the scene."""
    return with_aids(trial, aids(rules, character, trial, foe))


def aids(
    rules: RuleSet, character: Character, trial: PendingTest, foe: Creature | None = None
) -> tuple[AppliedModifier, ...]:
    return tuple(modifier.aid for modifier in _bearing(rules, character, trial, foe) if modifier.amount)


def with_aids(trial: PendingTest, counted: tuple[AppliedModifier, ...]) -> PendingTest:
    return trial.holding(AppliedModifiers(counted)) if counted else trial


def immunity(
    rules: RuleSet, character: Character, trial: PendingTest, foe: Creature | None = None
) -> Modifier | None:
    """Return a modifier that spares the character the test, a general one first if they have it."""
    immunities = [modifier for modifier in _bearing(rules, character, trial, foe) if modifier.immune]
    if not immunities or Exemptions.of(rules).kind_of_test(trial) != "fear":
        return None
    return max(immunities, key=lambda modifier: modifier.general)


def _bearing(
    rules: RuleSet, character: Character, trial: PendingTest, foe: Creature | None
) -> list[Modifier]:
    if (
        not character.modifiers
        or check.purpose_of(trial)
        or not (test := Exemptions.of(rules).kind_of_test(trial))
    ):
        return []
    campaign = rules.campaign
    if source := campaign.here.sources.get(trial.source or 0):
        foes = [source.kind]
    elif test == "recovery":  # its dice are public, so a hidden source must have no part in them
        foes = [
            s.kind
            for s in campaign.here.present
            if s.id not in campaign.secrets and character.encounter(s.id)
        ]
    else:
        foes = [foe] if foe else []
    counted = (held for held in character.modifiers if not (held.not_for_recovery and test == "recovery"))
    return [modifier for modifier in counted if _covers(modifier, foes)]


def _covers(modifier: Modifier, foes: Iterable[Creature]) -> bool:
    return modifier.general or (
        bool(modifier.against) and any(families.includes(modifier.against, foe) for foe in foes)
    )


def apply(play: Play, step: Step) -> Character:
    """Store a change of modifiers. It leaves the last test open, so that a reroll can count them."""
    play.note(*step.events)
    return play.put(step.character)


def ending(campaign: Campaign, character: Character, ended: list[Modifier]) -> Step:
    """Return the character without these modifiers. They must face again whatever one spared them."""
    kept = list(character.modifiers)
    for modifier in ended:
        kept.remove(modifier)
    after, events = character.but(modifiers=tuple(kept)), []
    for modifier in ended:
        reopened = _spared_by(campaign, after, [modifier]) - _spared_by(campaign, after, kept)
        exposed = False
        for met in (met for met in after.encounters if met.source in reopened):
            resumed = Exemptions.of(rules_of(campaign)).after_immunity(met)
            after = (after.meeting(resumed) if resumed else after.forgetting(met.source)).but(last_test=None)
            exposed |= not after.has_faced(met.source)
        events.append(ModifierEnded(ref(character), modifier=modifier, exposed=exposed))
    return Step(after, *events)


def _spared_by(campaign: Campaign, character: Character, modifiers: list[Modifier]) -> set[int]:
    return {
        source.id
        for source in campaign.here.present
        if (met := character.encounter(source.id)) and met.exempt
        for modifier in modifiers
        if modifier.immune and _covers(modifier, [] if source.id in campaign.secrets else [source.kind])
    }


def count_down(campaign: Campaign, character: Character) -> Step:
    step = ending(campaign, character, [modifier for modifier in character.modifiers if modifier.rounds == 1])
    left = tuple(modifier.but(rounds=max(modifier.rounds - 1, 0)) for modifier in step.character.modifiers)
    return Step(step.character.but(modifiers=left), *step.events)


def end_scene(character: Character) -> Step:
    ended = (ModifierEnded(ref(character), modifier=m) for m in character.modifiers if not m.lasting)
    return Step(character.but(modifiers=tuple(m for m in character.modifiers if m.lasting)), *ended)
