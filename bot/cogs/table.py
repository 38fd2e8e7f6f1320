"""Commands for anyone at the table, at any time."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.errors import StorageTrouble
from bot.service.core import Caller, ChangeContext, public_view
from bot.service.fight import everyday, panel, plain_dice, recent_events
from bot.service.records import history, lookups, retention
from bot.ui import options
from bot.ui.card import Answer, Card
from bot.ui.cards import board, general, help, party, results
from bot.ui.cards import dice as dice_cards
from bot.ui.cards import history as cards
from bot.ui.cards import panel as panel_cards
from bot.ui.options import described
from bot.ui.text import said


async def _status(turn: ChangeContext, character: str | None) -> list[Card]:
    """Return the board or a sheet, and in private a GM's secrets or what a player has missed."""
    whole = await recent_events.report(turn, veiled=False)
    is_board = bool(turn.state.here.id and not character)
    cards = [
        board.board(whole.for_players()) if is_board else party.status(public_view.board(turn, character))
    ]
    if is_board and turn.named_gm and any(s.id in turn.state.secrets for s in turn.state.here.present):
        cards.append(panel_cards.card(await panel.of(turn, whole=whole)))
    elif turn.own and not turn.runs_the_game and (not character or turn.subject(character)[0] in turn.own):
        own = await panel.of(turn, whole=whole)
        cards += [panel_cards.card(own)] if own.missed else []
    return cards


class Table(Cog):
    @app_commands.command(description="The party board, or one character with today's penalties")
    @described()
    async def status(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
        async def work(caller: Caller) -> Answer:
            async with self.service.reading(caller) as turn:
                return await _status(turn, character)

        await self.at(interaction).answer(work)

    @app_commands.command(description="GM: take back the latest change")
    async def undo(self, interaction: Interaction) -> None:
        await self.at(interaction).change(results.undone, history.take_back)

    @app_commands.command(name="history", description="Every change, with its dice and its author")
    @described(character="Only what happened to this character")
    async def changes(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
        async def work(caller: Caller) -> Answer:
            return cards.changes(await history.changes(self.service, caller, character))

        await self.at(interaction, private=True).answer(work)

    @app_commands.command(description="Roll any dice")
    @described(dice="Such as d100 vs 42, 2d10+3 falling, (d6+1)*10 or 3#d100")
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        async def work(caller: Caller) -> Answer:
            rolled = await plain_dice.roll(self.service, caller, dice)
            card = dice_cards.thrown(rolled)
            with suppress(StorageTrouble):  # the dice need no database
                tests, notes = await self.service.look(caller, everyday.before_plain_roll)
                self.service.rolled_after[caller.place.server, caller.user] = tests
                card.lines += map(said, notes if rolled.asked.is_d100 and rolled.asked.target else ())
            return card

        await self.at(interaction, private=private).answer(work)

    @app_commands.command(description="One screen to start from")
    async def help(self, interaction: Interaction) -> None:
        await self.at(interaction, private=True).look(help.screen, lookups.reader)

    @app_commands.command(
        name="forget-me", description="Remove your Discord id from everything that the bot stores"
    )
    async def forget_me(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            return general.forget_question(await retention.left_without_gm(self.service, caller.user))

        await self.at(interaction, private=True).answer(work)
