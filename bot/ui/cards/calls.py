"""The pings of play by post: the call for waiting rolls, and the word to the GM when the last is in."""

from bot.rules.interface.registry import rules_of
from bot.service.core import Report
from bot.ui.card import Card
from bot.ui.cards.parts import condition_lines, fight_buttons
from bot.ui.controls import Surface
from bot.ui.text import Rendered, bold, label, said, say
from bot.words import joined

_MOST = 40  # characters


def waiting(report: Report, on: Surface | None = None) -> Card:
    """Return who has yet to roll, and for what. It shrinks as they do, and ends when a later call begins."""
    state, rules = report.state, rules_of(report.state)
    on = on or Surface(0, state.here.round or 1, report.entry)
    current = on.round == (state.here.round or 1) and on.entry not in report.taken_back
    due = [character for character in state.characters.values() if character.waiting and current]
    if not due:
        return over(report)
    card = Card(say("Round {round}: your roll", round=on.round) if state.here.id else say("Your roll"))
    for character in due[:_MOST]:
        tests = condition_lines.waiting_tests(rules, character)
        card.lines.append(said(joined(": ", [Rendered(bold(character.name)), tests])))
    card.footer = label("Live list of waiting rolls")
    card.mentions = [" ".join(f"<@{user}>" for user in sorted({c.owner for c in due[:_MOST] if c.owner}))]
    fight_buttons.add_roll_buttons(card, report.campaign, state)
    fight_buttons.add_panel(card, report.campaign)
    return card.living(on, report.entry).showing(())


def over(report: Report) -> Card:
    """Return what a call becomes once its rolls are in, or its round or scene is past."""
    words = say("No roll is waiting here any more.")
    return Card(lines=[words], footer=label("Record"), version=report.entry, final=True)


def all_in(report: Report, gms: list[int]) -> Card:
    """Return the ping that tells the GM that the game can go on. An undo of that roll strikes it out."""
    card = Card(lines=[say("The last roll is in.")], footer=label("Record"), pings=gms)
    fight_buttons.add_panel(card, report.campaign)
    card.on, card.version = Surface(0, 0, report.entry), report.entry
    return card.showing(())
