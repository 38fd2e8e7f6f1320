"""An encounter before it is run: exact chances for each character, and for the party."""

from fractions import Fraction
from math import prod

from bot.pacing import pausing
from bot.rules.engine import modifiers
from bot.rules.interface import CreatureRules, Exemptions, Odds, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Creature, PendingTest, RollBreakdown, Source, check, modifier
from bot.rules.model.modifier import total
from bot.words import Figure, Term, Words, joined


def for_character(
    campaign: Campaign, character: Character, trial: PendingTest, foe: Creature | None = None
) -> Odds:
    """Return one character's chances. `foe` is a source that is not in the scene."""
    rules = rules_of(campaign)
    if trait := Exemptions.of(rules).exemption(character, trial):
        return Odds({trait.title(): Fraction(1)})
    if immunity := modifiers.immunity(rules, character, trial, foe):
        return Odds({Term("Immune"): Fraction(1)}, lines=(modifier.described(immunity),))
    trial = modifiers.aided(rules, character, trial, foe)
    edge = None if character.ledger_closed else Track.of(rules).threshold(character)
    odds = rules.odds(
        character, trial, None if edge is None else max(edge - Track.of(rules).points(character), 1)
    )
    counted = joined(", ", modifier.in_working(check.applied_modifiers(trial)))
    return odds.but(lines=(*odds.lines, Words("With {modifiers}", modifiers=counted))) if counted else odds


def for_each(
    campaign: Campaign, characters: list[Character], trial: PendingTest, foe: Creature | None
) -> list[Odds]:
    """Return each character's chances. Those who stand alike, as in a mob, are worked out once."""
    alike = [repr(character.but(id=0, name="", last_test=None)) for character in pausing(characters)]
    one_of_each = dict(zip(alike, characters, strict=True))
    found = {
        key: for_character(campaign, character, trial, foe) for key, character in pausing(one_of_each.items())
    }
    return [found[key] for key in alike]


def headline(campaign: Campaign, characters: list[Character], trial: PendingTest, foe: Creature) -> Words:
    """Return the strength that the card would give, if these characters were about to make the test."""
    id = campaign.last_id + 1
    source = Source(id, foe.name, foe.name, foe.rating, foe.causes, foe.estimate, own=foe.own)
    waiting = [character.but(waiting=(trial.but(source=id),)) for character in characters]
    return CreatureRules.of(rules_of(campaign)).headline(source, waiting, ())


def anyone_routs(party: list[Odds]) -> Fraction:
    return 1 - prod((1 - odds.rout for odds in party), start=Fraction(1))


def percent(chance: Fraction) -> Words:
    """Return a chance in words, never rounding a possibility to 0% or a doubt to 100%."""
    if 0 < chance < Fraction(1, 1000):
        return Words("under 0.1%")
    if Fraction(999, 1000) < chance < 1:
        return Words("over 99.9%")
    return Figure(f"{float(chance) * 100:.1f}".removesuffix(".0") + "%")


def decimal(expected: Fraction) -> Words:
    return Figure(f"{float(expected):.2f}")


def to_threshold(chance: Fraction, needed: int | None) -> list[Words]:
    return [Words("{chance} that an insanity test falls due", chance=percent(chance))] if needed else []


def _fails(working: RollBreakdown, after_rounds: int) -> Fraction:
    target = working.but(aids=()).target + total(working.aids, after_rounds)
    return 1 - Fraction(min(max(target, 0), 100), 100)


def failing_every_test(working: RollBreakdown, tests: int) -> Fraction:
    return prod((_fails(working, round) for round in range(tests)), start=Fraction(1))


def rounds_to_pass(working: RollBreakdown) -> Fraction | None:
    """Return the rounds to expect before a pass, or None if a pass is impossible."""
    rounds, gripped = Fraction(), Fraction(1)
    steady = max((aid.rounds for aid in working.aids), default=0)
    for round in range(steady):
        gripped *= _fails(working, round)
        rounds += gripped
    fails = _fails(working, steady)
    if gripped and fails == 1:
        return None
    return rounds + (gripped * fails / (1 - fails) if gripped else 0)


def until_a_pass(rounds: Fraction | None, ip: Fraction | None) -> Words:
    if ip is None:
        return Words(
            "**A pass is impossible**: it lasts while the source does, with Insanity Points without end"
        )
    if rounds is None:
        return Words(
            "**A pass is impossible**: it lasts while the source does, with {points} Insanity Points",
            points=decimal(ip),
        )
    return Words(
        "Expect {rounds} rounds and {points} Insanity Points until a pass",
        rounds=decimal(rounds),
        points=decimal(ip),
    )
