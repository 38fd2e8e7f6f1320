"""`/odds` against what playing gives."""

import random
from collections import Counter
from fractions import Fraction
from statistics import fmean, stdev

import pytest

from bot.rules.base.dice import Dice
from bot.rules.engine import odds, rolling, scenes, sheet
from bot.rules.engine.play import Play
from bot.rules.fourth_edition import broken
from bot.rules.fourth_edition.state import fears
from bot.rules.model import sheet_values
from bot.rules.model.bestiary import Bestiary
from bot.rules.model.campaign import Campaign, Settings


def meeting(source, cool, modifier=0, fatigued=0, stacks=0, **more):
    play = Play(Campaign(settings=Settings(rules="4e")), Dice())
    hans = sheet.add(play, sheet_values.Sheet("Hans", {"CL": cool}, **more), None)
    hans = play.put(broken.with_stacks(hans, stacks, fatigued))
    met = scenes.bring(play, Bestiary().exactly(source), False)
    return (
        play.campaign,
        hans,
        play.rules.pending_test(met.kind, None, False).but(source=met.id, modifier=modifier),
    )


@pytest.mark.parametrize("source", ["troll", "zombie", "wraith"])
@pytest.mark.parametrize("cool", [0, 42, 120])
def test_the_first_test_by_brute_force(source, cool):
    campaign, hans, trial = meeting(source, cool, -10, fatigued=1, species="halfling")
    ends = [rolling.roll(Play(campaign, Dice()), hans, trial, roll) for roll in range(1, 101)]
    stacks = [broken.stacks(end)[0] for end in ends]
    counts = Counter(
        "Broken" if n else "Afraid" if fears(end) else "Unafraid" for n, end in zip(stacks, ends, strict=True)
    )
    found = odds.for_character(campaign, hans, trial)
    assert found.results == {name: Fraction(count, 100) for name, count in counts.items()}
    assert not any(stacks) or f"Expect {sum(stacks) / 100:.2f} Broken" in found.lines


@pytest.mark.parametrize(
    ("source", "cool", "more"),
    [
        ("zombie", 55, {"modifier": 10, "fatigued": 1}),
        ("dragon", 65, {}),
        ("troll", 120, {"stacks": 6, "modifier": -50}),  # recovery must come first
        ("wraith", 62, {"traits": ("stout-hearted", "fearless"), "modifier": -10, "fatigued": 1}),
    ],
)
@pytest.mark.slow
def test_the_rounds_by_simulation(source, cool, more):
    (campaign, hans, trial), dice, rounds = meeting(source, cool, **more), Dice(random.Random(4)), []
    for _ in range(1500):
        play = Play(campaign, dice)
        rolling.roll(play, hans, trial)
        while fears(play.campaign.characters[hans.id]):
            scenes.end_round(play)
        rounds.append(play.campaign.here.round - 1)
    error = stdev(rounds) / len(rounds) ** 0.5
    assert abs(fmean(rounds) - odds.for_character(campaign, hans, trial).rounds) < 3 * error


async def test_the_card(fourth):
    # Fear 1 ends on 01–39: 61/39 rounds.
    assert "Expect 1.56 rounds" in await fourth.anna("odds", source="troll")
    assert "55% Broken" in await fourth.anna("odds", source="wraith")
    assert "over 100 rounds" in await fourth.gm("odds", source="bloodthirster", modifier=-200)


@pytest.mark.parametrize(
    ("source", "who", "strength"),
    [
        ("vampire", "party", "Fear 1, by size"),
        ("troll", "Pip", "Terror 2, by size"),
        ("troll", "Hans", "Fear 1"),
        ("troll", "party", "Fear 1 or Terror 2, by size"),
    ],
)
async def test_the_title_gives_the_strength_that_these_characters_would_meet(fourth, source, who, strength):
    await fourth.gm("character add", name="Pip", cl=51, species="halfling")
    (message,) = (await fourth.gm("odds", source=source, who=who)).messages
    assert message.embeds[0].title == f"Odds: {source.title()} · {strength}"
