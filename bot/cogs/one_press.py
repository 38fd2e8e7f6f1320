"""What the handlers of every button and form have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.service.core import Caller, Change, RulesService
from bot.ui.audiences import Draw, cards_for
from bot.ui.card import Answer, Card
from bot.ui.controls import Press
from bot.ui.dispatcher import P


class OnePress:
    """One button press or submitted form.

    `answer` calls the method named after the button's `Verb`, with the numbers in the button's id.
    """

    def __init__(
        self,
        service: RulesService,
        caller: Caller,
        press: Press,
        form: dict[str, str] | None,
        in_private: bool = False,
    ) -> None:
        self.in_private = in_private  # the button is on a card that only its presser sees
        self.service, self.caller, self.press, self.form = service, caller, press, form

    async def answer(self) -> Answer:
        handler: Callable[..., Awaitable[Answer]] = getattr(self, self.press.verb.name.lower())
        return await handler(*self.press.numbers)

    async def _change(self, draw: Draw, change: Change[P], *args: P.args, **kwargs: P.kwargs) -> Answer:
        return cards_for(await self.service.change(self.caller, change, *args, **kwargs), draw)

    def _with(self, *numbers: int) -> Press:
        return Press(self.press.verb, self.press.campaign, numbers)

    def _asking(self, question: Card) -> Card:
        """Return the question, set to take the place of the private card that led to it."""
        return replace(question, replaces=self.in_private)
