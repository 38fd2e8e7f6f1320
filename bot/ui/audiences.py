"""Turns one change into a card for each audience: the table, the GM, and the readers of a private ledger."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.model.events import Undone
from bot.service.core import Outcome, Report
from bot.ui.card import Card
from bot.ui.cards import calls, private_ledgers
from bot.ui.text import label, said, say

Draw = Callable[[Report], Card]


def cards_for(outcome: Outcome, draw: Draw) -> list[Card]:
    """Return each audience's card of a change, in the order to send them."""
    news, public = outcome.ledgers, outcome.public
    if outcome.waiting_gms:
        return [
            *cards_for(outcome.but(waiting_gms=()), draw),
            calls.all_in(public, list(outcome.waiting_gms)),
        ]
    if news and news.own and news.is_the_point:
        own = private_ledgers.in_private(draw(news.own))
        own.lines += map(said, outcome.advice)
        told = any(not isinstance(event, Undone) for event in public.events) or public.undone
        table = [replace(draw(public.but(remarks=())), detached=True)] if told else []
        prompts = [private_ledgers.prompt(public.campaign, news.others, public.state)] if news.others else []
        return [own, *table, *prompts]
    if news:
        has_them = public.undone or (
            outcome.for_gm and not outcome.quiet
        )  # the GM's own card gives the costs
        costs = [private_ledgers.costs(news.own)] if news.own and not has_them else []
        return [*cards_for(outcome.but(ledgers=None), draw), *(card for card in costs if card.lines)]
    return _cards_with_secrets(outcome, draw)


def _cards_with_secrets(outcome: Outcome, draw: Draw) -> list[Card]:
    """The GM's card goes first, because Discord shows the command as typed above the first reply."""
    if outcome.gm_only and outcome.for_gm and outcome.for_gm.entry:
        footer = label("Only you see this. The players get no card, and no history of it.")
        return [replace(for_the_gm(draw(outcome.for_gm)), footer=footer)]
    public = draw(outcome.public)
    advice = [Card(lines=list(map(said, outcome.advice)), private=True)] if outcome.advice else []
    if outcome.for_gm is None or outcome.quiet:
        if not outcome.typed_a_secret:
            return [public, *public.asides, *advice]
        kept = Card(
            lines=[say("What you typed stays private. The table gets a card of its own.")], private=True
        )
        return [*(advice or [kept]), public, *public.asides]
    secret = for_the_gm(draw(outcome.for_gm))
    secret.lines += map(said, outcome.advice)
    return [secret, public, *public.asides]


def for_the_gm(card: Card) -> Card:
    """Return a card that was drawn with its secrets, as a private one."""
    footer = label("Only you see this. /source reveal shows it to the players.")
    return replace(card.without_offers(), private=True, buttons=[], pings=[], on=None, footer=footer)
