"""Plain dice, and being forgotten."""

from bot.ui.card import Card
from bot.ui.controls import Verb, button
from bot.ui.text import label, say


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
