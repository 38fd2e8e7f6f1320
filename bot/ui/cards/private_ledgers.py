"""The cards that a change to a private ledger gives: the news for its readers, and a prompt for the table."""

from dataclasses import replace

from bot.rules.model import Campaign, Character
from bot.service.core import Report
from bot.ui.card import Card
from bot.ui.cards.parts import fight_buttons, mobs
from bot.ui.controls import Button, Verb, button
from bot.ui.text import label, say
from bot.words import all_of

_MOST_BUTTONS = 20


def in_private(card: Card) -> Card:
    """Return a card for the caller alone, whose buttons answer with cards of their own."""
    buttons = [Button(b.label, replace(b.press, on=None), b.style) for b in card.buttons]
    footer = label("Only you see this, because ledgers are private.")
    return replace(card, private=True, on=None, pings=[], buttons=buttons, footer=footer)


def costs(report: Report) -> Card:
    """Return what a fight's change cost those whose ledgers the caller may read."""
    facts = [
        f for f in report.story if f.entry == report.entry and (f.gains or f.refund or f.event.is_ledger_only)
    ]
    card = Card(lines=mobs.told(facts))
    theirs = {fact.character for fact in facts}
    characters = [character for id, character in report.state.characters.items() if id in theirs]
    fight_buttons.add_insanity_offers(card, report.campaign, report.state, characters)
    return in_private(card)


def prompt(campaign: int, characters: tuple[Character, ...], state: Campaign) -> Card:
    """Return the same few words whatever has happened. No command shows above them."""
    named = characters[:_MOST_BUTTONS]
    words = say("There is something to read in private for {names}.", names=all_of(c.name for c in named))
    one = named[0].id if len(characters) == 1 else 0
    read = button(label("Open my ledger"), Verb.OWN_LEDGER, campaign, one, main=True)
    players = sorted({c.owner for c in characters if c.owner and state.settings.pings})
    return Card(lines=[words], buttons=[read], pings=players, detached=True)
