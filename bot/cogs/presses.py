"""What each button and form does. The service checks the presser as it would for the command."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.cogs.panel import PanelPresses
from bot.errors import Refusal
from bot.rules.engine.moves import Asked, Move
from bot.rules.interface import Ratings
from bot.rules.interface.questions import typed_number
from bot.service.admin import namesakes
from bot.service.characters import exposure, sanity, spending
from bot.service.core import Caller, Change, ChangeContext, RulesService, character_lookup
from bot.service.fight import fear, follow_ups, moves, rolls, scene, splitting
from bot.service.fight.request import Request
from bot.service.records import history, retention
from bot.ui import button_layout
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import history as history_cards
from bot.ui.cards import offers, results
from bot.ui.cards import spending as spending_cards
from bot.ui.controls import ROLLS, Button, Press, Verb, button, filled_in, move_number, move_press
from bot.ui.dispatcher import Draw, P, Responder, cards_for
from bot.ui.sending.in_place import InPlace
from bot.ui.text import bare, said, say
from bot.words import Verbatim, Words

_MOST_SOURCES = 25  # the buttons that a message holds
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_PRIVATE = (
    Verb.HISTORY,
    Verb.LEDGER,
    Verb.FORGET,
    Verb.SPENDING,
    Verb.SURVIVE,
    Verb.NAME_CREATURE,
    Verb.SAME_PLAYER,
)
_FEAR_TESTS = (Verb.FACE, Verb.ANOTHER, Verb.TEST_PARTY, Verb.GUESS, Verb.JOIN, Verb.RATE, Verb.AS_TYPED)
_WELCOME = (
    Verb.EDITION,
    Verb.LANGUAGE,
    Verb.BE_GM,
    Verb.SIT_DOWN,
    Verb.WELCOME_CLAIM,
    Verb.PARTY_FILE,
    Verb.LEAVE,
    Verb.STEP_DOWN,
)
_APART = (Verb.PANEL, Verb.OWN_LEDGER)  # their private cards belong to no public one
_ACTIONS = {  # what history calls a press, where its verb would not do
    **dict.fromkeys((*_FEAR_TESTS, Verb.TEST_NPCS, Verb.FACE_AS, Verb.SPRING), "fear test"),
    **dict.fromkeys((*_WELCOME, Verb.SAME_PLAYER), "welcome card"),
    Verb.FILL_IN: "panel",
    Verb.CHOOSE: "move",
}


def action_of(verb: Verb) -> str:
    """Return a button's English name in history. Its label could reveal a hidden source."""
    name = _ACTIONS.get(verb) or verb.replace("-", " ")
    return f"{name.capitalize()} button"


def _edits_its_card(press: Press) -> bool:
    on_the_roster = (press.verb, press.numbers) == (Verb.CLAIM, (0,))
    return bool(press.on) or press.verb in (*_WELCOME, Verb.SPRING) or on_the_roster


def _panel_of(message: discord.Message | None) -> int | None:
    """Return the number on a panel's Refresh button, or None if the message is no panel."""
    ids = button_layout.pressable(message) if message and message.flags.ephemeral else ()
    presses = filter(None, map(Press.read, ids))
    return next((press.numbers[0] for press in presses if press.verb is Verb.PANEL), None)


def _guard_against_a_second_tap(answer: Answer, message: discord.Message, press: Press) -> None:
    """Keep other buttons out of the pressed one's place, on a private card that is drawn again."""
    for card in answer if isinstance(answer, list) and press.verb not in _APART else ():
        if card.replaces:
            card.buttons = button_layout.redrawn_in_private(card.buttons, message, press)


class Presses(Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        data: Any = interaction.data
        press = Press.read(data["custom_id"])
        if press and press.verb in _APART:
            press = replace(press, on=None)

        async def work(caller: Caller) -> Answer:
            if press is None:
                raise Refusal(
                    "This fearbot does not know that button. Use the command instead; `/help` lists them."
                )
            if press.verb is Verb.POST:
                return self._held(caller, *press.numbers)
            form = (
                filled_in(interaction) if interaction.type is discord.InteractionType.modal_submit else None
            )
            in_private = bool(interaction.message and interaction.message.flags.ephemeral)
            pressed = Pressed(self.service, caller, press, form, in_private)
            answer = await InPlace(self.desk.living, interaction, caller, press).answer(pressed.answer)
            panel = _panel_of(interaction.message)
            answer = await pressed.with_fresh_panel(answer, panel)
            if interaction.message and in_private and (panel is not None or press.verb is Verb.FOLLOW_UP):
                _guard_against_a_second_tap(answer, interaction.message, press)
            return answer

        action = action_of(press.verb) if press else "Unknown button"
        private = press is None or press.verb in (*_PRIVATE, *_APART)
        await Responder(
            self.desk,
            interaction,
            action,
            private,
            campaign=press.campaign if press else None,
            updates=bool(press and _edits_its_card(press)),
            # A waiting roll goes on the card that called for it, wherever Roll was pressed.
            card=press.on.entry if press and press.on and press.verb not in ROLLS else 0,
            hidden=bool(interaction.message and interaction.message.flags.ephemeral),
        ).answer(work)

    def _held(self, caller: Caller, number: int) -> Card:
        """Return a card that the bot could not post by itself. Only the GM was shown its button."""
        if card := self.desk.held.pop((caller.place.channel, number), None):
            return card
        raise Refusal("That card has been posted already, or is no longer kept. `/status` shows the board.")


class Pressed(PanelPresses):
    """One button press or submitted form.

    `answer` calls the method named after the button's `Verb`, with the numbers in the button's id.
    The methods for the welcome card and for claiming a character are inherited from `Joining`,
    and those for the panel from `PanelPresses`.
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

    def _asking(self, question: Card) -> Card:
        """Return the question, set to take the place of the private card that led to it."""
        return replace(question, replaces=self.in_private)

    async def face(self, source: int, terror: int) -> Answer:
        return offers.faced(await fear.face(self.service, self.caller, Request(source, terror=bool(terror))))

    async def test_npcs(self, source: int, terror: int) -> Answer:
        who = await self.service.look(self.caller, scene.bystanders)
        return offers.faced(
            await fear.face(self.service, self.caller, Request(source, who, terror=bool(terror)))
        )

    async def spacer(self) -> Answer:
        raise Refusal("That button does nothing.")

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

    async def split(self, entry: int) -> Answer:
        """Take up the offer of a split. Its button goes, whatever the answer."""
        try:
            cards = await self._change(results.round_ended, splitting.split_as_offered, entry)
        except Refusal as refusal:
            return self._asking(refused(refusal.words))
        assert isinstance(cards, list)
        return [
            Card(lines=[say("They have a scene of their own here now.")], private=True, replaces=True),
            *cards,
        ]

    async def source_gone(self, source: int) -> Answer:
        return await self._change(results.source_gone, scene.remove_source, source)

    async def next_round(self, scene_id: int, round: int) -> Answer:
        return await self._change(results.round_ended, scene.end_round, card=(scene_id, round))

    async def end_scene(self, scene_id: int) -> Answer:
        return await self._change(results.scene_ended, scene.end_scene, scene_id)

    async def survive(self, turn: int) -> Answer:
        await self.service.look(self.caller, lambda seat: seat.require_gm(Words("Only a GM can read those.")))
        return results.ways_to_survive(turn)

    async def undo(self, entry: int) -> Answer:
        draw = results.taken_back if self.press.on else results.undone
        return await self._change(draw, history.take_back, entry)

    async def roll(self, up_to: int, character: int) -> Answer:
        if character:
            return await self._change(results.fear, rolls.roll_waiting, up_to, [character])
        waiting = {c.id: c for c, _ in await self.service.look(self.caller, rolls.mine, up_to)}
        # Ask even about one character, so that a GM's double press does not roll for a player.
        if any(c.owner != self.caller.user for c in waiting.values()):
            return offers.which(
                say("Roll for whom?"), [(c.name, self._with(up_to, c.id)) for c in waiting.values()]
            )
        return await self._change(results.fear, rolls.roll_waiting, up_to, list(waiting))

    async def roll_the_rest(self, up_to: int) -> Answer:
        return await self._change(results.fear, rolls.roll_the_rest, up_to)

    async def enter_roll(self, up_to: int) -> Answer:
        if self.form is None:
            return offers.rolls_form(
                self.press, await self.service.look(self.caller, rolls.mine_by_source, up_to)
            )
        typed = {
            int(id): 100 if text in ("00", "000") else typed_number(text)
            for id, text in self.form.items()
            if text
        }
        if not typed:
            raise Refusal("The form was blank, so nothing was rolled.")
        return await self._change(results.fear, rolls.enter_rolls, typed)

    async def insanity_test(self, character: int) -> Answer:
        return await self._change(results.insanity_tested, sanity.test_insanity, [character])

    async def roll_disorder(self, character: int, owed: int) -> Answer:
        if self.form is None and (title := await self.service.look(self.caller, sanity.name_to_ask)):
            return offers.affliction_form(self.press, title)
        name = self.form["name"] if self.form else None
        return await self._change(results.afflicted, sanity.add_disorder, [character], name, owed=owed)

    async def spend_fate(self, character: int, fate: int, death: int) -> Answer:
        return await self._change(
            results.fate_spent,
            sanity.spend_fate,
            [character],
            "death" if death else "maiming",
            None,
            seen=fate,
        )

    async def expose(self, offer: int) -> Answer:
        return await self._change(results.noted(Words("Corruption")), exposure.expose_as_offered, offer)

    async def spending(self, character: int) -> Answer:
        found = await self.service.look(self.caller, spending.purses, character)
        return self._asking(spending_cards.choices(found))

    async def spend(self, character: int, use: int, stamp: int, skip: int) -> Answer:
        return await self._change(results.spent, spending.spend_as_offered, character, use, stamp, skip)

    async def another(self, offer: int) -> Answer:
        return offers.faced(await fear.accept(self.service, self.caller, offer, another=True))

    async def test_party(self, offer: int) -> Answer:
        return offers.faced(await fear.accept(self.service, self.caller, offer, who="party"))

    async def guess(self, offer: int, which: int) -> Answer:
        return offers.faced(await fear.accept(self.service, self.caller, offer, which))

    async def as_typed(self, offer: int) -> Answer:
        return offers.faced(await fear.accept(self.service, self.caller, offer, as_typed=True))

    async def name_disorder(self, offer: int, which: int) -> Answer:
        return await self._change(results.afflicted, sanity.name_disorder, offer, which)

    async def name_creature(self, offer: int, listed: int) -> Answer:
        return offers.listed(await self.service.change(self.caller, namesakes.settle, offer, bool(listed)))

    async def rate(self, offer: int) -> Answer:
        if self.form is None:
            asked = await self.service.look(self.caller, lambda seat: Ratings.of(seat.rules).question)
            return offers.rating_form(self.press, asked)
        rating = typed_number(self.form["rating"])
        return offers.faced(await fear.accept(self.service, self.caller, offer, rating=rating, save=True))

    async def history(self, character: int, before: int) -> Answer:
        page = await history.changes(self.service, self.caller, [character] if character else None, before)
        return history_cards.changes(page, turned=True)

    async def ledger(self, character: int, before: int) -> Answer:
        return history_cards.sanity(
            await history.insanity(self.service, self.caller, None, [character], private=True, before=before)
        )

    async def forget(self) -> Answer:
        await retention.forget(self.service, self.caller.user)
        return Card(
            say("Forgotten"),
            [say("Your id is gone from everything stored. Using the bot again stores it anew.")],
            replaces=True,
        )
