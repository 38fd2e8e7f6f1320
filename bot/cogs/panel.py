"""What the private panel's own buttons and forms do."""

from dataclasses import replace

from bot.cogs.one_press import OnePress
from bot.errors import Refusal, StorageTrouble
from bot.rules.interface import Exposures
from bot.rules.interface.questions import typed_number
from bot.rules.model import Sheet
from bot.rules.text import skills
from bot.service.characters import exposure, modifiers, npcs, party, sanity
from bot.service.core import ChangeContext
from bot.service.fight import everyday, fear, panel, scene
from bot.service.fight.request import Request
from bot.service.records import history
from bot.ui.audiences import cards_for
from bot.ui.card import Answer, Card
from bot.ui.cards import history as history_cards
from bot.ui.cards import offers, panel_forms, results
from bot.ui.cards import panel as panel_cards
from bot.ui.cards.panel_forms import PanelForm
from bot.ui.cards.parts import fight_buttons
from bot.ui.controls import Form, Verb
from bot.words import Words

_LEAVE_THE_PANEL = (Verb.PANEL, Verb.OWN_LEDGER)
_TITLES = {
    PanelForm.MODIFIER: Words("Passing modifiers"),
    PanelForm.NPCS: Words("New NPCs"),
    PanelForm.CHARACTER: Words("New character"),
    PanelForm.SHEET: Words("Character changed"),
}


class PanelPresses(OnePress):
    async def panel(self, character: int = 0) -> Card:
        async with self.service.reading(self.caller) as turn:
            found = await panel.of(turn, character)
        return replace(panel_cards.card(found), replaces=self.in_private)

    async def with_fresh_panel(self, answer: Answer, character: int | None) -> Answer:
        """Return the answer to a press on a panel, led by that panel as it is now."""
        if character is None or isinstance(answer, Form) or self.press.verb in _LEAVE_THE_PANEL:
            return answer
        first, *rest = cards = answer if isinstance(answer, list) else [answer]
        if first.replaces and not first.then:  # a question takes the panel's place
            return answer
        try:
            fresh = await self.panel(character)
        except (Refusal, StorageTrouble):  # the change is stored all the same
            return answer
        if first.replaces:  # the result is on the board, and the panel has its working
            return [replace(fresh, lines=[*first.remarks, *fresh.lines], then=first.then), *rest]
        return [fresh, *cards]

    async def own_ledger(self, character: int) -> Answer:
        """Open the presser's ledger, with a button for any roll that it waits for."""
        who = [character] if character else None
        pages = await history.insanity(self.service, self.caller, None, who, private=True, own=True)
        card = replace(history_cards.sanity(pages), private=True)
        if any(page.character and page.character.waiting for page in pages):
            fight_buttons.add_roll_buttons(card, pages[0].campaign, pages[0].state)
        return card

    async def reveal(self, source: int) -> Answer:
        outcome = await self.service.change(self.caller, scene.reveal, source)
        return cards_for(outcome, results.noted(Words("Revealed")))

    async def fill_in(self, kind: int, character: int) -> Answer:
        if self.form is None:
            rules, gm = await self.service.look(self.caller, lambda seat: (seat.rules, seat.gm))
            return panel_forms.form(self.press, rules, gm)
        typed = {name: text for name, text in self.form.items() if text}
        if kind == PanelForm.SOURCE:
            rating, modifier = _number(typed, "rating"), _number(typed, "modifier") or 0
            hidden = typed["hidden"] == "yes" if "hidden" in typed else None
            request = Request(typed["source"], typed.get("who"), rating, modifier, hidden=hidden)
            return offers.faced(await fear.face(self.service, self.caller, request))
        outcome = await self.service.change(self.caller, _apply, PanelForm(kind), character, typed)
        return cards_for(outcome, results.noted(_TITLES.get(PanelForm(kind), "")))


def _apply(turn: ChangeContext, kind: PanelForm, character: int, typed: dict[str, str]) -> None:
    """Make the change that the command for a form would."""
    who = turn.character([character]).name if character else typed.get("who")
    modifier, sheet = _number(typed, "modifier") or 0, Sheet(skills=skills.parse(typed.get("skills", "")))
    if "score" in typed:
        sheet = sheet.but(name=typed["name"], scores={turn.rules.stat: typed_number(typed["score"])})
    if kind is PanelForm.TEST:
        hidden = typed.get("hidden") == "yes"
        everyday.test(turn, typed["stat"], who, modifier, None, typed.get("versus"), hidden)
    elif kind is PanelForm.MODIFIER:
        modifiers.add(
            turn, who or "party", modifier, False, _number(typed, "rounds"), None, False, typed.get("reason")
        )
    elif kind is PanelForm.NPCS:
        npcs.add(turn, sheet, _number(typed, "count") or 1)
    elif kind is PanelForm.CHARACTER:
        party.add(turn, sheet, None)
    elif kind is PanelForm.SHEET:
        party.edit(turn, who or "me", party.with_profile(turn, sheet, typed.get("profile")), None, False)
    elif Exposures.is_in(turn.rules):
        exposure.adjust(turn, who, _number(typed, "points") or 0)
    else:
        sanity.shift_ip(turn, who or "", typed["points"], typed.get("reason"), 1)


def _number(typed: dict[str, str], field: str) -> int | None:
    if field not in typed:
        return None
    return typed_number(typed[field].lstrip("+-−– ")) * (-1 if typed[field][0] in "-−–" else 1)
