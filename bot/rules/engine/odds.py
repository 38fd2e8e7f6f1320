"""An encounter before it is run: exact chances for each character, and for the party."""

from fractions import Fraction
from math import prod

from bot.rules.engine import modifiers
from bot.rules.interface.registry import rules_of
from bot.rules.model import check, modifier
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.results import Odds
from bot.rules.model.scene import Source
from bot.words import Figure, Term, Words, joined


def for_character(
    campaign: Campaign, character: Character, trial: PendingTest, foe: Creature | None = None
) -> Odds:
    """`foe` is for a source that is not in the scene."""
    rules = rules_of(campaign)
    if trait := rules.exemption(character, trial):
        return Odds({trait.title(): Fraction(1)})
    if immunity := modifiers.immunity(rules, character, trial, foe):
        return Odds({Term("Immune"): Fraction(1)}, lines=(modifier.described(immunity),))
    trial = modifiers.aided(rules, character, trial, foe)
    edge = rules.track.threshold(character)
    odds = rules.odds(
        character, trial, None if edge is None else max(edge - rules.track.points(character), 1)
    )
    counted = joined(", ", modifier.in_working(check.applied_modifiers(trial)))
    return odds.but(lines=(*odds.lines, Words("With {modifiers}", modifiers=counted))) if counted else odds


def for_each(
    campaign: Campaign, characters: list[Character], trial: PendingTest, foe: Creature | None
) -> list[Odds]:
    """Those who stand alike, as most of a mob do, are worked out once."""
    alike = [repr(character.but(id=0, name="", last_test=None)) for character in characters]
    one_of_each = dict(zip(alike, characters, strict=True))
    found = {key: for_character(campaign, character, trial, foe) for key, character in one_of_each.items()}
    return [found[key] for key in alike]


def headline(campaign: Campaign, characters: list[Character], trial: PendingTest, foe: Creature) -> Words:
    """Return the strength that the card would give, if these characters were about to make the test."""
    id = campaign.last_id + 1
    source = Source(id, foe.name, foe.name, foe.rating, foe.causes, foe.estimate, own=foe.own)
    waiting = [character.but(waiting=(trial.but(source=id),)) for character in characters]
    return rules_of(campaign).headline(source, waiting, ())


def anyone_routs(party: list[Odds]) -> Fraction:
    return 1 - prod((1 - odds.rout for odds in party), start=Fraction(1))


def percent(chance: Fraction) -> Words:
    """Never rounds a possibility to 0%, or a doubt to 100%."""
    if 0 < chance < Fraction(1, 1000):
        return Words("under 0.1%")
    if Fraction(999, 1000) < chance < 1:
        return Words("over 99.9%")
    return Figure(f"{float(chance) * 100:.1f}".removesuffix(".0") + "%")


def decimal(expected: Fraction) -> Words:
    return Figure(f"{float(expected):.2f}")


def to_threshold(chance: Fraction, needed: int | None) -> list[Words]:
    return [Words("{chance} that an insanity test falls due", chance=percent(chance))] if needed else []
