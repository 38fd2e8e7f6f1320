"""Points to spend, and Corruption. Each rule set says what they do, or what to use instead."""

from typing import Literal

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.characters import exposure as exposures
from bot.service.characters import spending
from bot.service.core import Caller
from bot.service.records import history
from bot.ui import options
from bot.ui.audiences import cards_for
from bot.ui.card import Answer
from bot.ui.cards import results
from bot.ui.cards import spending as spending_cards
from bot.ui.options import Who, described
from bot.words import Words

_FULL = "The new total; by default, full"


class Points(Cog):
    fortune = app_commands.Group(name="fortune", description="Fortune points")
    resolve = app_commands.Group(name="resolve", description="Resolve and Resilience points")

    @fortune.command(name="spend", description="Spend a Fortune point on the test just made")
    @described(use="What it buys; a reroll by default. A dark deal costs Corruption instead.")
    async def spend_fortune(
        self,
        interaction: Interaction,
        who: Who | None = None,
        use: Literal["reroll", "sl", "dark-deal", "other"] = "reroll",
        roll: int | None = None,
    ) -> None:
        async def work(caller: Caller) -> Answer:
            rolled_after = self.service.rolled_after.pop((caller.place.server, caller.user), {})
            if doubt := await self.service.look(caller, spending.doubt, rolled_after, who, use):
                return spending_cards.after_a_plain_roll(doubt)
            outcome = await self.service.change(caller, spending.spend, "fortune", who, use, roll)
            return cards_for(outcome, results.spent)

        await self.at(interaction, discreet=True).answer(work)

    @fortune.command(name="refresh", description="GM: refill Fortune, by default for the whole party")
    @described(points=_FULL)
    async def refresh_fortune(
        self, interaction: Interaction, who: Who | None = None, points: int | None = None
    ) -> None:
        await self.at(interaction).change(
            results.noted(Words("Fortune")), spending.refresh, "fortune", who, points
        )

    @resolve.command(name="spend", description="Spend a Resolve point, or a Resilience point for good")
    @described(use="What it buys; will-not-fail and deny-mutation cost Resilience")
    async def spend_resolve(
        self,
        interaction: Interaction,
        who: Who,
        use: Literal["immunity", "broken", "fatigued", "other", "will-not-fail", "deny-mutation"],
    ) -> None:
        await self.at(interaction, discreet=True).change(results.spent, spending.spend, "resolve", who, use)

    @resolve.command(name="refresh", description="GM: give Resolve back")
    @described(points=_FULL)
    async def refresh_resolve(self, interaction: Interaction, who: Who, points: int | None = None) -> None:
        await self.at(interaction).change(
            results.noted(Words("Resolve")), spending.refresh, "resolve", who, points
        )

    @app_commands.command(
        description="Test against an exposure, change Corruption, or see where it came from"
    )
    @described(
        exposure="How corrupting it is; this makes the test",
        points="The GM's change, up or down, with no test",
        stat="Cool (the default) or Endurance",
    )
    async def corruption(
        self,
        interaction: Interaction,
        who: Who | None = None,
        exposure: Literal["minor", "moderate", "major"] | None = None,
        points: int | None = None,
        stat: options.Resistance | None = None,
        modifier: options.Modifier = 0,
        roll: int | None = None,
    ) -> None:
        exchange, draw = self.at(interaction, ledger=True), results.noted(Words("Corruption"))
        test_options = bool(exposure or stat or modifier or roll is not None)

        async def ledger(caller: Caller) -> Answer:
            await self.service.look(caller, exposures.may_read, test_options=test_options)
            pages = await history.insanity(self.service, caller, None, who, private=False)
            return await self.ledger_card(caller, pages)

        if points is not None:
            await exchange.change(draw, exposures.adjust, who, points, test_options=test_options)
        elif exposure:
            await exchange.change(draw, exposures.expose, who, exposure, stat, modifier, roll)
        else:
            await exchange.answer(ledger)
