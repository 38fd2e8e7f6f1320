"""The card for each change."""

from collections.abc import Callable

from bot.rules.engine import fate
from bot.rules.engine.moves import Move
from bot.rules.interface import Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import events as kinds
from bot.service.core import Report
from bot.ui.card import Card
from bot.ui.cards import board, records
from bot.ui.controls import Verb, button
from bot.ui.text import GAP, label, said, say
from bot.words import Verbatim, Words


def fear(report: Report) -> Card:
    """Return the card of tests against a source, under its name."""
    facts = records.own_facts(report, report.entry)
    named = {fact.event.concerns for fact in facts}
    sources = [source for id, source in report.state.here.sources.items() if id in named]
    if len(sources) == 1:
        return records.test_card(report, report.entry, sources[0], facts)
    if _is_everyday(report):
        return everyday(report)
    # Between scenes there is no fight to show, only such tests as the lasting track calls for.
    return (
        moved(Words("Fear tests") if sources else Words("Test"))
        if report.state.here.id
        else noted(Words("Test"))
    )(report)


def everyday(report: Report) -> Card:
    """Return the card of `/test`. It has no title, since each line says what it is."""
    return _answer(report, "", states=False)


def _is_everyday(report: Report) -> bool:
    tests = [fact for fact in records.own_facts(report, report.entry) if fact.is_test]
    return bool(tests) and all(kinds.is_everyday(fact.event) for fact in tests)


def spent(report: Report) -> Card:
    return (moved if report.state.here.id and not _is_everyday(report) else noted)(Words("A point is spent"))(
        report
    )


def round_ended(report: Report) -> Card:
    return board.board(report)


def scene_ended(report: Report) -> Card:
    return board.summary(report)


def moved(title: str) -> Callable[[Report], Card]:
    """Return a drawing function for a change to how some characters stand in the fight."""
    return lambda report: _answer(report, title, states=True)


def noted(title: str) -> Callable[[Report], Card]:
    """Return a drawing function for any other change, with a line for each thing that happened."""
    return lambda report: _answer(report, title, states=False)


def _answer(report: Report, title: str, *, states: bool) -> Card:
    title = said(title) if isinstance(title, Words) else title
    return records.answer(report, report.entry, title, records.own_facts(report, report.entry), states=states)


def npcs_added(report: Report) -> Card:
    return noted(Words("New NPCs"))(report)


def fate_spent(report: Report) -> Card:
    card = noted(Words("Fate intervenes"))(report)
    if any(isinstance(event, kinds.FateSpent) and event.reason == "death" for event in report.events):
        if not report.by_gm:
            card.buttons.insert(
                0, button(label("GM: ways to survive"), Verb.SURVIVE, report.campaign, report.entry)
            )
        card.asides = [ways_to_survive(report.entry)] * report.by_gm
    return card


def ways_to_survive(turn: int) -> Card:
    ways = [said(Verbatim("**{}**: {}", danger, way)) for danger, way in fate.ways_to_survive(turn).items()]
    back = say("`/scene rejoin` brings them back before the scene ends.")
    return Card(say("For the GM: they survive, and no more"), [*ways, GAP, back], private=True)


def undone(report: Report) -> Card:
    """Return what was taken back, and in a scene the board below it, so that the game can go on."""
    struck = taken_back(report)
    if not report.state.here.id or (report.undone and all(map(kinds.is_everyday, report.undone.events))):
        return struck
    card = board.board(report.but(undone=None, events=(), remarks=()))
    card.lines[:0] = [f"**{struck.title}**", *struck.lines, GAP]
    return card


def taken_back(report: Report) -> Card:
    assert report.undone
    card = records.taken_back(report, report.undone, offers=True)
    if all(map(kinds.is_everyday, report.undone.events)):
        card.lines.append(say("Only this roll is taken back. Undo again for the change before it."))
    return card


def engaged(report: Report) -> Card:
    return moved(Move.named(rules_of(report.state), "engage").label)(report)


def cornered(report: Report) -> Card:
    return moved(Move.named(rules_of(report.state), "cornered").label)(report)


# For the changes that a button can make as well as a command.
approached = moved(Words("Approach"))
escaped = moved(Words("Getting away"))
source_gone = moved(Words("One threat less"))


def insanity_tested(report: Report) -> Card:
    return noted(Track.of(rules_of(report.state)).test_title)(report)


def afflicted(report: Report) -> Card:
    return noted(Track.of(rules_of(report.state)).affliction_title)(report)
