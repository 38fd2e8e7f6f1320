"""Plain dice, and being forgotten."""

from bot.rules.base.dice import Roll
from bot.rules.model import event_text
from bot.service.records.lookups import Board, HelpAudience
from bot.ui.card import Card
from bot.ui.cards import help
from bot.ui.controls import Verb, button
from bot.ui.text import label, plain, say

__all__ = ["forget_question", "help_screen", "rolled"]


def help_screen(board: Board) -> Card:
    """Release 1's, which did not know its reader."""
    return help.screen(HelpAudience(board))


def rolled(roll: Roll) -> Card:
    return Card(
        f"🎲 {roll.total}",
        [f"{plain(roll.dice)}: {event_text.faces(roll)}" if roll.faces else say("No dice were needed.")],
    )


def forget_question() -> Card:
    lines = [
        say("This removes your Discord id from everything that fearbot stores, on every server."),
        say("Your characters stay, with no player. You stop being a GM, and history no longer names you."),
        say("It cannot be undone."),
    ]
    return Card(
        say("Forget you?"),
        lines,
        buttons=[button(label("Forget me"), Verb.FORGET, 0, main=True)],
        private=True,
    )
