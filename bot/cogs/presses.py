"""What each button and form does. The service checks the presser as it would for the command."""

from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.cogs.joining import Joining
from bot.cogs.moves import MovePresses
from bot.cogs.panel import PanelPresses
from bot.errors import Refusal
from bot.rules.interface import Ratings
from bot.rules.interface.questions import typed_number
from bot.service.admin import namesakes
from bot.service.characters import sanity, spending
from bot.service.core import Caller
from bot.service.fight import fear, rolls, scene, splitting
from bot.service.fight.request import Request
from bot.service.records import history, retention
from bot.ui import button_layout
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import history as history_cards
from bot.ui.cards import offers, results
from bot.ui.cards import spending as spending_cards
from bot.ui.controls import ROLLS, Press, Verb, filled_in
from bot.ui.dispatcher import Responder
from bot.ui.sending.in_place import InPlace
from bot.ui.text import say
from bot.words import Words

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


class Pressed(Joining, MovePresses, PanelPresses):
    """The handlers of every button. Those for the welcome card, moves and the panel are inherited."""

    async def face(self, source: int, terror: int) -> Answer:
        return offers.faced(await fear.face(self.service, self.caller, Request(source, terror=bool(terror))))

    async def test_npcs(self, source: int, terror: int) -> Answer:
        who = await self.service.look(self.caller, scene.bystanders)
        return offers.faced(
            await fear.face(self.service, self.caller, Request(source, who, terror=bool(terror)))
        )

    async def spacer(self) -> Answer:
        raise Refusal("That button does nothing.")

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
        return await self._change(results.noted(Words("Corruption")), fear.expose_as_offered, offer)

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
