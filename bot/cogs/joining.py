"""Handle the welcome card's buttons and forms, and “That's me”, which claims a character."""

from collections.abc import Awaitable
from dataclasses import replace

from bot.errors import Refusal
from bot.rules.interface import Guide, RuleSet
from bot.rules.interface.questions import typed_number
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Sheet
from bot.service.characters import party
from bot.service.core import Caller, RulesService
from bot.service.fight import fear, welcome
from bot.service.records import lookups
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import claiming, offers
from bot.ui.cards import party as party_cards
from bot.ui.cards import welcome as cards
from bot.ui.controls import Form, Press, move_number
from bot.ui.dispatcher import cards_for
from bot.ui.sending.paging import messages_of
from bot.ui.text import said, say
from bot.words import Words


class Joining:
    """The handlers for joining a campaign. `Pressed` inherits them and sets these attributes."""

    service: RulesService
    caller: Caller
    press: Press
    form: dict[str, str] | None

    async def edition(self, offer: int, rules: int) -> Answer:
        async def choose() -> None:
            await self.service.change(self.caller, welcome.choose_rules, _rule_set(rules).key)

        return await self._on_the_welcome(offer, choose())

    async def language(self, offer: int) -> Answer:
        async def choose() -> Form | None:
            if self.form is None:
                await self.service.look(self.caller, welcome.may_choose_language)
                return cards.language_form(self.press)
            await self.service.change(self.caller, welcome.choose_language, self.form["language"])
            return None

        return await self._on_the_welcome(offer, choose())

    async def be_gm(self, offer: int) -> Answer:
        return await self._on_the_welcome(offer, self.service.change(self.caller, welcome.become_gm))

    async def sit_down(self, offer: int, asked_by: int, alone: int) -> Answer:
        """Show or accept the joining form. Its id names the rules, which may change while it is open."""
        state = await self.service.look(self.caller, lambda seat: seat.public)
        if self.form is None:
            rules = RULE_SETS[state.settings.rules](state)
            return cards.join_form(replace(self.press, numbers=(offer, move_number(rules.key), alone)), rules)
        newcomer = _newcomer(_rule_set(asked_by)(state), self.form)
        if alone:
            return await self._springing(offer, newcomer)

        async def join() -> list[Card]:
            outcome = await self.service.change(self.caller, welcome.join, newcomer)
            if not outcome.public.state.here.present:
                return []
            late = say(
                "You are in, and the fight has begun. Press **Join the test** on its card, or use `/fear`."
            )
            return [Card(lines=[late], private=True)]

        return await self._on_the_welcome(offer, join())

    async def spring(self, offer: int) -> Answer:
        return await self._springing(offer, None)

    async def welcome_claim(self, offer: int) -> Answer:
        async def claim() -> Form | None:
            if self.form is None:
                return await self._whose()
            await self.service.change(self.caller, party.claim, int(self.form["character"]))
            return None

        return await self._on_the_welcome(offer, claim())

    async def claim(self, character: int) -> Answer:
        if not character and self.form is None:
            return await self._whose()
        chosen = int(self.form["character"]) if self.form else character
        outcome = await self.service.change(self.caller, party.claim, chosen)
        if not character:
            roster = party_cards.roster(await self.service.look(self.caller, lookups.roster))
            if len(messages_of(roster)) == 1:
                return replace(roster, replaces=True)
        return cards_for(outcome, claiming.noted(Words("Character claimed")))

    async def face_as(self, offer: int) -> Answer:
        if self.form is None:
            return await self._whose()
        return offers.faced(
            await fear.accept(self.service, self.caller, offer, claims=int(self.form["character"]))
        )

    async def join(self, offer: int, by_will: int) -> Answer:
        rules, stat = await self.service.look(self.caller, lambda seat: seat.rules), "WP" if by_will else "CL"
        if self.form is None:
            return (
                cards.join_form(self.press, rules)
                if stat == rules.stat
                else offers.newcomer_form(self.press, stat)
            )
        if stat == rules.stat:
            newcomer = _newcomer(rules, self.form)
        else:
            newcomer = Sheet(self.form["name"], {stat: typed_number(self.form["score"])})
        try:
            return offers.faced(await fear.accept(self.service, self.caller, offer, newcomer=newcomer))
        except party.Unclaimed as found:
            return claiming.namesake(found)

    async def _whose(self) -> Form:
        return claiming.form(self.press, await self.service.look(self.caller, party.to_claim))

    async def _springing(self, offer: int, alone: Sheet | None) -> Answer:
        async def spring() -> Answer:
            return offers.faced(await welcome.spring(self.service, self.caller, offer, alone))

        return await self._on_the_welcome(offer, spring())

    async def _on_the_welcome(self, offer: int, work: Awaitable[object]) -> Answer:
        """Await `work` and redraw the welcome card, even after a refusal, as it may be out of date."""
        try:
            done = await work
        except party.Unclaimed as found:
            done = Card(
                lines=[said(found.words), say("Press **That's me** on the welcome card.")], private=True
            )
        except Refusal as refusal:
            done = refused(refusal.words)
        if isinstance(done, Form):
            return done
        after = done if isinstance(done, list) else [done] if isinstance(done, Card) else []
        card = cards.card(await welcome.view(self.service, self.caller, offer))
        return [replace(card, replaces=True), *after]


def _rule_set(number: int) -> type[RuleSet]:
    for key, rule_set in RULE_SETS.items():
        if move_number(key) == number:
            return rule_set
    raise Refusal("This fearbot does not have those rules. `/campaign settings` lists the ones it has.")


def _newcomer(rules: RuleSet, form: dict[str, str]) -> Sheet:
    answers = {rules.stat if id == "score" else id: text for id, text in form.items() if text}
    return Guide.of(rules).newcomer(form["name"], answers)
