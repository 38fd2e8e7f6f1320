"""What a player can spend a point on: one button on the table's card, and the choices in private."""

from bot.rules.engine import spending
from bot.rules.engine.open_tests import still_open
from bot.rules.interface import Pool, RollRules, Track
from bot.rules.interface.registry import rules_of
from bot.service.characters.spending import Spenders, stamp
from bot.ui.card import Card
from bot.ui.cards import offers
from bot.ui.cards.parts import event_lines
from bot.ui.controls import Press, Verb, button, move_number
from bot.ui.text import GAP, bare, dotted, said, say, small
from bot.words import Verbatim, Words, all_of


def choices(found: Spenders) -> Card:
    character, *others = found.characters
    if others:
        each = [(c.name, Press(Verb.SPENDING, found.campaign, (c.id,))) for c in found.characters]
        return offers.which(say("For whom?"), each)
    rules = rules_of(found.state)
    card = Card(say("What {name} can spend", name=character.name), private=True)
    card.lines = [
        dotted(
            *(said(pool.line(character)) for pool in Pool.all_in(rules)),
            event_lines.total(Track.of(rules), character),
        ),
        GAP,
    ]
    tests = still_open(rules, character)
    names = _told_apart([RollRules.of(rules).test_name(test.trial) for test in tests])
    failed = [name for name, test in zip(names, tests, strict=True) if test.failed]
    offered = list(spending.offers(rules, character))
    if failed:
        card.lines[1:1] = [say("Failed: {tests}", tests=all_of(reversed(failed)))]
    explained = {spend.label: effect for spend, effect in offered}
    card.lines += [said(Verbatim("**{}**\n{}", name, effect)) for name, effect in explained.items()]
    for spend, _ in offered:
        name, test = spend.label, spend.meant(rules, character)
        # It needs no name where the card has just given it as the only failure.
        if test and tests[1:] and (failed[1:] or not test.failed):
            name = Verbatim("{} ({})", name, names[tests.index(test)])
        numbers = character.id, move_number(spend.name), stamp(character), spend.skip
        card.buttons.append(button(bare(name), Verb.SPEND, found.campaign, *numbers))
    if found.state.settings.rolls == "table" and any(spend.rolls for spend, _ in offered):
        card.lines.append(
            small(say("The bot throws these. To throw your own d100, use `/fortune spend` with `roll`."))
        )
    return card


def after_a_plain_roll(found: Spenders) -> Card:
    """Return the choices, for someone who may mean the point for their `/roll`."""
    card, (character,) = choices(found), found.characters
    card.lines[:0] = [
        say(
            "Your `/roll` came after {name}'s failed test, so nothing is spent yet. "
            "Is the point for that test? If it is for the `/roll`, press **Something else**, and roll again.",
            name=character.name,
        ),
        GAP,
    ]
    other = spending.Elsewhere()
    numbers = character.id, move_number(other.name), stamp(character), 0
    card.buttons.append(button(bare(other.label), Verb.SPEND, found.campaign, *numbers))
    return card


def _told_apart(latest_first: list[Words]) -> list[Words]:
    return [
        Verbatim("{} #{}", name, latest_first[place:].count(name)) if latest_first.count(name) > 1 else name
        for place, name in enumerate(latest_first)
    ]
