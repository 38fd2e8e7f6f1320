"""The commands that roll a fear test, repeat one, or show its odds."""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.core import Caller
from bot.service.fight import everyday, fear, one_off, rolls
from bot.service.fight.request import Request
from bot.service.records import lookups
from bot.ui import options
from bot.ui.card import Answer
from bot.ui.cards import odds, offers, results
from bot.ui.options import Modifier, Rating, Who, described

_THREAT = "A creature or scene from the bestiary, or any text with a rating"


class Fear(Cog):
    @described(
        source=_THREAT,
        another="A new one, though one like it is in the scene",
        score="A CL or WP for a one-off test that stores nothing",
        hidden="Keep its name, rating and dice from the players",
    )
    async def _face(
        self,
        interaction: Interaction,
        source: options.Threat,
        who: Who | None = None,
        rating: Rating | None = None,
        modifier: Modifier = 0,
        roll: int | None = None,
        another: bool = False,
        score: options.Score | None = None,
        hidden: bool | None = None,
    ) -> None:
        exchange = replace(self.at(interaction, discreet=True), hidden=bool(hidden))
        request = Request(source, who, rating, modifier, roll, another, hidden, exchange.action == "/terror")

        async def work(caller: Caller) -> Answer:
            if score is not None:
                return offers.faced(await one_off.try_out(self.service, caller, request, score))
            return offers.faced(await fear.face(self.service, caller, request))

        await exchange.answer(work)

    fear_command = app_commands.command(name="fear", description="Test against something frightening")(_face)
    terror_command = app_commands.command(
        name="terror", description="Test against Terror; under the chart, the same as /fear"
    )(_face)

    @app_commands.command(description="GM: replace a character's latest fear test, Insanity Points and all")
    @described()
    async def reroll(
        self,
        interaction: Interaction,
        who: Who,
        roll: int | None = None,
        rating: Rating | None = None,
        modifier: Modifier | None = None,
    ) -> None:
        await self.at(interaction, discreet=True).change(
            results.fear, rolls.reroll, who, roll, rating, modifier
        )

    @app_commands.command(description="Test a skill or a characteristic, with today's penalties")
    @described(
        stat="A skill, a characteristic such as WS, or a number",
        versus="The other side of an opposed test: a number, or a name and any skill",
        hidden="The GM's secret test, of which players see nothing",
    )
    async def test(
        self,
        interaction: Interaction,
        stat: options.Stat,
        who: Who | None = None,
        modifier: Modifier = 0,
        roll: int | None = None,
        versus: options.Opponent | None = None,
        hidden: bool = False,
    ) -> None:
        await replace(self.at(interaction), hidden=hidden).change(
            results.everyday, everyday.test, stat, who, modifier, roll, versus, hidden
        )

    @app_commands.command(name="odds", description="See the exact chances of an encounter before you run it")
    @described(source=_THREAT)
    async def forecast(
        self,
        interaction: Interaction,
        source: options.Threat,
        who: Who | None = None,
        rating: Rating | None = None,
        modifier: Modifier = 0,
    ) -> None:
        await self.at(interaction, private=True).look(
            odds.forecast, lookups.forecast, source, who, rating, modifier
        )
