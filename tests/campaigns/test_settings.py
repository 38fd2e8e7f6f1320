"""A campaign's settings."""

import pytest

from bot.errors import Refusal
from bot.service.admin import house
from tests.table import caller


# Discord's own lists keep these from a slash command, so they go straight to the service.
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rules", "5e"),
        ("rolls", "dice"),
        ("terror_ip", "never"),
        ("joining", ""),
        ("pings", "yes"),
        ("threshold", 101),
        ("threshold", "6"),
        ("colour", "red"),
    ],
)
async def test_the_service_refuses_a_setting_that_it_does_not_know(game, name, value):
    before = await game.gm.export()
    asking = caller(game.gm.id, game.guild.id, game.channel.id)
    with pytest.raises(Refusal, match=name):
        await game.env.bot.service.change(asking, house.change_settings, {name: value})
    assert await game.gm.export() == before
