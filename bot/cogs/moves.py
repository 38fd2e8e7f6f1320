"""What the buttons of a fight's moves and follow-ups do, and the questions that they ask first."""

from collections.abc import Callable
from functools import partial

from bot.cogs.one_press import OnePress
from bot.errors import Refusal
from bot.rules.engine.moves import Asked, Move
from bot.service.core import ChangeContext, character_lookup
from bot.service.fight import follow_ups, moves, scene
from bot.ui.audiences import Draw, cards_for
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import offers, results
from bot.ui.controls import Button, Verb, button, move_number, move_press
from bot.ui.text import bare, said, say
from bot.words import Verbatim

_MOST_SOURCES = 25  # the buttons that a message holds


class MovePresses(OnePress):
    async def _for_whom(
        self,
        key: str,
        numbers: tuple[int, ...],
        draw: Draw,
        change: Callable[[ChangeContext, list[int], int], None],
    ) -> Answer:
        """Act at once where the press can mean only one character and one source; otherwise ask."""
        source, character, everyone = numbers
        who, press = [character], partial(move_press, key, self.press.campaign)
        if not character:
            found, ask = await self.service.look(self.caller, moves.in_doubt, key, source)
            if ask and not everyone:
                choices = map(character_lookup.as_one, character_lookup.listed(found).values())
                each = [(c.name, press(source, c.id, 0)) for c in choices]
                return self._asking(
                    offers.which(say("For whom?"), each, press(source, 0, 1) if each[1:] else None)
                )
            who = [c.id for c in found]
        sources = await self.service.look(self.caller, moves.sources_meant, key, source, who)
        if len(sources) < 2:
            return await self._change(draw, change, who, source)
        buttons = [
            Button(bare(Verbatim("{}", name)), press(id, character, everyone)) for name, id in sources.items()
        ]
        lines = [say("Which source?")]
        if buttons[_MOST_SOURCES:]:
            lines.append(say("For an earlier one, type the command, and name it in its `source` option."))
        return self._asking(Card(lines=lines, buttons=buttons[-_MOST_SOURCES:], private=True))

    async def approach(self, *numbers: int) -> Answer:
        return await self._for_whom("approach", numbers, results.approached, scene.approach)

    async def engage(self, *numbers: int) -> Answer:
        return await self._for_whom("engage", numbers, results.engaged, scene.engage)

    async def out_of_sight(self, *numbers: int) -> Answer:
        return await self._for_whom("out-of-sight", numbers, results.escaped, scene.out_of_sight)

    async def cornered(self, *numbers: int) -> Answer:
        return await self._for_whom("cornered", numbers, results.cornered, scene.corner_before)

    async def move(self, number: int, *numbers: int, choice: int | None = None) -> Answer:
        offered = await self.service.look(self.caller, lambda seat: Move.all_in(seat.rules))
        move = next((move for move in offered if move_number(move.key) == number), None)
        if move is None:
            raise Refusal("That button is from other rules than this campaign plays now.")

        def make(turn: ChangeContext, who: list[int], source: int) -> None:
            moves.make(turn, move.key, who, source, Asked(choice=[*move.choices, 0][choice or 0]))

        if move.choices and choice is None:
            return await self._choices(move, number, numbers)
        return await self._for_whom(move.key, numbers, results.moved(move.label), make)

    async def choose(self, number: int, source: int, character: int, everyone: int, choice: int) -> Answer:
        return await self.move(number, source, character, everyone, choice=choice)

    async def _choices(self, move: Move, number: int, numbers: tuple[int, ...]) -> Answer:
        """Ask for whom, where there is doubt, and then which of the move's choices."""
        source, character, everyone = numbers
        if not (character or everyone):
            found = await self.service.look(self.caller, moves.could_mean, move.key, source)
            first, *others = map(character_lookup.as_one, character_lookup.listed(found).values())
            if others:
                each = [(c.name, self._with(number, source, c.id, 0)) for c in (first, *others)]
                return self._asking(offers.which(say("For whom?"), each, self._with(number, source, 0, 1)))
            character = first.id
        at = self.press.campaign, number, source, character, everyone
        buttons = [button(bare(name), Verb.CHOOSE, *at, n) for n, name in enumerate(move.choices.values())]
        return self._asking(Card(said(move.label), buttons=buttons, private=True))

    async def follow_up(self, number: int, character: int, target: int) -> Answer:
        """Apply it to the target. The list of targets stays for as long as another may be picked."""
        look = partial(self.service.look, self.caller, follow_ups.choices, number, character)
        try:
            follow_up, left, targets = await look()
            if not target and len(targets) > 1:
                return self._asking(offers.targets(self.press, follow_up, left, targets))
            picked = target or next(iter(targets.values()))
            outcome = await self.service.change(self.caller, follow_ups.make, number, character, picked)
            cards = cards_for(outcome, results.moved(follow_up.label))
        except Refusal as refusal:
            if not target:
                raise
            cards = [refused(refusal.words)]
        if not target:  # there was no list
            return cards
        try:
            more = offers.targets(self.press, *await look())
        except Refusal:
            more = Card(lines=[say("Nobody more can be picked.")], private=True)
        return [self._asking(more), *cards]
