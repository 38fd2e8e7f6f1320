"""Handle the welcome card's buttons and forms, and “That's me”, which claims a character."""

from collections.abc import Awaitable
from dataclasses import replace

from bot.cogs.one_press import OnePress
from bot.errors import Refusal
from bot.rules.interface import Guide, RuleSet
from bot.rules.interface.questions import typed_number
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Sheet
from bot.service.characters import own_character, party
from bot.service.core import Outcome
from bot.service.fight import fear, held_test, welcome
from bot.service.records import lookups
from bot.ui import options
from bot.ui.audiences import cards_for
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import claiming, offers
from bot.ui.cards import party as party_cards
from bot.ui.cards import welcome as cards
from bot.ui.controls import Filled, Form, move_number
from bot.ui.sending.paging import messages_of
from bot.ui.text import said, say
from bot.words import Words


class Joining(OnePress):
    """The handlers for joining a campaign."""

    async def edition(self, offer: int, rules: int) -> Answer:
        async def choose() -> None:
            await self.service.change(self.caller, welcome.choose_rules_afresh, offer, _rule_set(rules).key)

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
        return await self._on_the_welcome(offer, self.service.change(self.caller, welcome.step_up, offer))

    async def step_down(self, offer: int) -> Answer:
        return await self._on_the_welcome(offer, self.service.change(self.caller, welcome.step_down, offer))

    async def party_file(self, offer: int) -> Answer:
        async def take() -> Answer:
            await self.service.look(self.caller, lookups.may_import)
            if not isinstance(self.form, Filled):
                return cards.file_form(self.press)
            data = await options.download(self.form.files[0])
            outcome = await party.import_file(self.service, self.caller, data)
            return replace(claiming.noted(Words("Characters imported"))(outcome.public), private=True)

        return await self._on_the_welcome(offer, take())

    async def leave(self, offer: int) -> Answer:
        async def leave() -> Form | None:
            own = await self.service.look(self.caller, own_character.all_played)
            if self.form is None and own[1:]:
                return claiming.leaving_form(self.press, own)
            chosen = int(self.form["character"]) if self.form else own[0].id
            await self.service.change(self.caller, welcome.leave, offer, chosen)
            return None

        return await self._on_the_welcome(offer, leave())

    async def sit_down(self, offer: int, asked_by: int, alone: int) -> Answer:
        """Show or accept the joining form. Its id names the rules, which may change while it is open."""
        state = await self.service.look(self.caller, lambda seat: seat.public)
        if self.form is None:
            rules = RULE_SETS[state.settings.rules](state)
            return cards.join_form(replace(self.press, numbers=(offer, move_number(rules.key), alone)), rules)
        newcomer = _newcomer(_rule_set(asked_by)(state), self.form)
        if alone:
            return await self._springing(offer, newcomer)

        async def join() -> Answer:
            asked = await own_character.join_or_ask(self.service, self.caller, newcomer)
            return claiming.second_name(asked) if asked else await self._missed_tests(offer)

        return await self._on_the_welcome(offer, join())

    async def same_player(self, offer: int, character: int) -> Answer:
        outcome = await self.service.change(self.caller, own_character.settle, offer, character)
        title = Words("Character changed") if character else Words("New character")
        done = replace(claiming.noted(title)(outcome.public), buttons=[], private=True, replaces=True)
        return [done, *claiming.latecomer(self.press.campaign, outcome.public.state, self.caller.user)]

    async def spring(self, offer: int) -> Answer:
        return await self._springing(offer, None)

    async def welcome_claim(self, offer: int) -> Answer:
        async def claim() -> Answer:
            if self.form is None:
                return await self._whose()
            chosen = int(self.form["character"])
            way_back = await self._way_back(chosen)
            await self.service.change(self.caller, party.claim, chosen)
            return [way_back, *await self._missed_tests(offer)]

        return await self._on_the_welcome(offer, claim())

    async def claim(self, character: int) -> Answer:
        if not character and self.form is None:
            return await self._whose()
        chosen = int(self.form["character"]) if self.form else character
        way_back = await self._way_back(chosen)
        outcome = await self.service.change(self.caller, party.claim, chosen)
        if not character:
            roster = party_cards.roster(await self.service.look(self.caller, lookups.roster))
            if len(messages_of(roster)) == 1:
                return [replace(roster, replaces=True), way_back]
        return [*cards_for(outcome, claiming.noted(Words("Character claimed"))), way_back]

    async def give_back(self, character: int) -> Answer:
        outcome = await self.service.change(self.caller, own_character.give_back, character)
        return cards_for(outcome, claiming.noted(Words("Character given back"), offering=True))

    async def face_as(self, offer: int) -> Answer:
        if self.form is None:
            return await self._whose()
        chosen = int(self.form["character"])
        way_back = await self._way_back(chosen)
        result = await fear.accept(self.service, self.caller, offer, claims=chosen)
        answer = offers.faced(result)
        return [*answer, way_back] if isinstance(result, Outcome) and isinstance(answer, list) else answer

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

    async def _way_back(self, character: int) -> Card:
        """Return the card that follows a claim. It is drawn first, as the claim drops the awaited player."""
        was = await self.service.look(self.caller, lambda seat: seat.player_character([character]))
        return claiming.claimed(self.press.campaign, was)

    async def _missed_tests(self, offer: int) -> list[Card]:
        view = await held_test.view(self.service, self.caller, offer)
        return [] if view.trying else claiming.latecomer(view.campaign, view.state, self.caller.user)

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
        card = cards.card(await held_test.view(self.service, self.caller, offer))
        return [replace(card, replaces=True), *after]


def _rule_set(number: int) -> type[RuleSet]:
    for key, rule_set in RULE_SETS.items():
        if move_number(key) == number:
            return rule_set
    raise Refusal("This fearbot does not have those rules. `/campaign settings` lists the ones it has.")


def _newcomer(rules: RuleSet, form: dict[str, str]) -> Sheet:
    answers = {rules.stat if id == "score" else id: text for id, text in form.items() if text}
    return Guide.of(rules).newcomer(form["name"], answers)
