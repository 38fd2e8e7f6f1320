"""Whatever is typed or pressed, every message in the channel stays true."""

import pytest

from bot.rules.interface.registry import RULE_SETS
from tests.cards.checks import Channel
from tests.cards.player import Player

SEEDS = [(0, 35), (1, 70), (2, 70)]
# Each of these reaches a case that those seeds miss.
RARE = [
    ("4e", "bot", 3),
    ("2e", "button", 5),
    ("4e", "button", 12),
    ("2e", "table", 32),
    ("1e", "bot", 48),
    ("2e", "table", 67),
]


async def play_and_check(table, rules, rolls, seed, steps):
    player = Player(table, f"{rules} {rolls} {seed}")
    await player.set_up(rules, rolls)
    channel = Channel(player.effects)
    channel.check(await table.gm.export(), [], player.channel)
    for step in (*[player.step] * steps, player.finish):
        try:
            await step(channel.replay)
            channel.check(await table.gm.export(), player.messages(), player.channel)
        except AssertionError as error:
            error.add_note("\n".join(player.log))
            raise


@pytest.mark.parametrize("rolls", ["bot", "button", "table"])
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("seed", "steps"), SEEDS)
async def test_every_message_stays_true(table, rules, rolls, seed, steps):
    await play_and_check(table, rules, rolls, seed, steps)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "rolls", "seed"), RARE)
async def test_every_message_stays_true_on_a_rare_evening(table, rules, rolls, seed):
    await play_and_check(table, rules, rolls, seed, 70)
