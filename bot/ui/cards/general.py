"""Plain dice, and being forgotten."""

from collections.abc import Sequence

from bot.ui.card import Card
from bot.ui.controls import Verb, button
from bot.ui.text import label, say


def forget_question(left_without_gm: Sequence[str] = ()) -> Card:
    lines = [
        say("This removes your Discord id from everything that fearbot stores, on every server."),
        say("Your characters stay, with no player. You stop being a GM, and history no longer names you."),
        *(
            say(
                "You are the only GM of {campaign}, which will have none. Name another first with "
                "`/campaign gm add`, or it will take someone with Manage Server.",
                campaign=title,
            )
            for title in left_without_gm
        ),
        say("It cannot be undone."),
    ]
    return Card(
        say("Forget you?"),
        lines,
        buttons=[button(label("Forget me"), Verb.FORGET, 0, main=True)],
        private=True,
    )
