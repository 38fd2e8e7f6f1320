"""The board, which shows the scene as it stands, and the redrawing of any card that stays in the channel."""

from collections.abc import Iterable, Sequence

from bot.pacing import pausing
from bot.rules.interface import CreatureRules
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Source
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact
from bot.service.core import Report
from bot.service.core.secrecy import UNSEEN
from bot.ui.card import Card
from bot.ui.cards import calls, records
from bot.ui.cards import summary as summaries
from bot.ui.cards.parts import board_lines, event_lines, fight_buttons, mobs, stances
from bot.ui.controls import ROLLS, Surface, Verb
from bot.ui.text import Rendered, bare, dotted, label, said, say, small
from bot.words import NOTHING, Term, Verbatim, Words

_MOST_BUTTONS = 6
_NAMED = 8  # sources


def living(report: Report, on: Surface, title: str = "", *, states: bool = False) -> Card | None:
    """Return a card as it should be now, or None if the report does not reach back to it.

    `title` and `states` are those of a command's answer.
    """
    if on.is_call:
        return calls.waiting(report, on)
    if on.is_board:
        return _of_the_scene(report, on.id)
    entry = on.entry or _first_test(report, on)
    if entry in report.taken_back:
        return records.taken_back(report, report.taken_back[entry], offers=False)
    if _rules_changed_since(report, entry) or not (facts := records.own_facts(report, entry)):
        return None
    if not on.id:
        return records.answer(report, entry, title, facts, states=states)
    sources = (fact.source for fact in reversed(facts) if fact.source and fact.source.id == on.id)
    source = next(sources, None) or report.state.here.sources.get(on.id)
    if not source or all(isinstance(fact.event, kinds.ChangedScene) for fact in facts):
        # Everyone who was to test has gone to another scene, and their rolls are shown there.
        return records.answer(report, entry, title, facts, states=False)
    return records.test_card(report, entry, source, facts)


def _of_the_scene(report: Report, scene: int) -> Card | None:
    if scene == report.state.here.id:
        return board(report)
    for fact in report.story:
        if isinstance(fact.event, kinds.SceneEnded) and fact.event.scene == scene:
            return None if _rules_changed_since(report, fact.entry) else summaries.card(report, scene)
        if isinstance(fact.event, kinds.ScenesMerged) and scene in fact.event.scenes:
            moved = say("This scene has joined another, and its board has moved there.")
            card = Card(lines=[moved], footer=label("Record"))
            return card.living(Surface(scene), report.entry).showing([fact])
    opening = next((entry for entry in report.taken_back.values() if entry.scene == scene), None)
    return records.taken_back(report, opening, offers=False) if opening else None


def past_round(report: Report, round: int, first: int, until: int) -> Card | None:
    """Return the record of a round, for a board that a newer one has replaced.

    The change `first` began the round, and `until` is the last that the board showed.
    """
    if first in report.taken_back:
        return records.taken_back(report, report.taken_back[first], offers=False)
    if _rules_changed_since(report, until):
        return None
    facts = [fact for fact in report.story if first <= fact.records[0] <= until and fact.round == round]
    return records.past_round(report, round, facts, first)


def _rules_changed_since(report: Report, entry: int) -> bool:
    """Return whether a record was made under other rules, and so cannot be drawn under these."""
    changes = (
        f.event for f in report.story if f.entry > entry and isinstance(f.event, kinds.CampaignChanged)
    )
    return any(
        change.what == "chart" or (change.what, change.name) == ("setting", "rules") for change in changes
    )


def _first_test(report: Report, on: Surface) -> int:
    """Return the change that a test card records, where its buttons are too old to say."""
    standing = (f.records[0] for f in report.story if (f.event.concerns, f.round) == (on.id, on.round))
    undone = (n for n, entry in report.taken_back.items() if any(e.concerns == on.id for e in entry.events))
    return next(standing, 0) or next(undone, 0)


def board(report: Report) -> Card:
    """Return the board. It fits a phone's screen, and leaves the working and most buttons to the panel."""
    state, facts = report.state, this_round(report.story)
    rules, touched = rules_of(state), {fact.character for fact in facts}
    card = Card(
        say("Round {round}", round=state.here.round), footer=dotted(label("Live board"), bare(rules.title))
    )
    card.lines += [small(facing(state))] if state.here.present else []
    characters = [c for c in state.cast if not c.away or c.id in touched or rules.condition(c)]
    board_lines.add(card, rules, characters, facts)
    held = [stances.of(rules, character)[0] for character in characters]
    untested = state.here.present and stances.NOT_TESTED in held
    if not (untested or any(stance.severity > 0 or stance is stances.WAITING for stance in held)):
        card.lines.append(say("Nobody is afraid now."))
    card.lines += _last_change(report)
    card.remark(map(said, report.remarks))
    fight_buttons.add_roll_buttons(card, report.campaign, state)
    fight_buttons.add_next_round(card, report.campaign, state)
    fight_buttons.add_panel(card, report.campaign)
    fight_buttons.add_undo(card, report)
    fight_buttons.add_end_scene(card, report.campaign, state)
    del card.buttons[_MOST_BUTTONS:]
    card.round, card.pings = state.here.round, fight_buttons.pings(report)
    card = card.living(Surface(state.here.id), report.entry)
    if sum(button.press.verb in ROLLS for button in card.buttons) == 2:  # a phone has room for three abreast
        card.buttons = [
            button.at(row=0) if button.press.verb is Verb.PANEL else button for button in card.buttons
        ]
    return card.showing(facts)


def facing(state: Campaign) -> str:
    return say("Facing {sources}", sources=_named(state, state.here.present))


def this_round(story: Sequence[Fact]) -> list[Fact]:
    """Return the facts of this round, and those of the change that began it, which may end earlier ones."""
    story = _without_everyday_tests(story)
    ends = [n for n, fact in enumerate(pausing(story)) if isinstance(fact.event, kinds.SceneEnded)]
    story = story[ends[-1] :] if ends else story
    last_scene = story[0].entry if ends else -1
    begun = [fact.entry for fact in story if isinstance(fact.event, kinds.RoundEnded)][-1:] or [0]
    return [fact for fact in story if fact.round and fact.entry >= begun[0] and fact.entry != last_scene]


def _without_everyday_tests(story: Sequence[Fact]) -> list[Fact]:
    """Return the facts less the everyday tests, and less the points that were spent on those."""
    if not (tests := {fact.records[0] for fact in pausing(story) if kinds.is_everyday(fact.event)}):
        return list(story)
    # A round's end makes the waiting rolls, whose calls may lie before the story begins.
    tests -= {fact.entry for fact in story if isinstance(fact.event, kinds.RoundEnded)}
    return [fact for fact in story if fact.records[0] not in tests and not kinds.is_everyday(fact.event)]


def summary(report: Report) -> Card:
    return summaries.card(report)


def _named(state: Campaign, sources: Iterable[Source]) -> Words:
    rules, party = rules_of(state), state.party

    def named(source: Source) -> Words:
        met = CreatureRules.of(rules).headline(source, party, ()) or CreatureRules.of(rules).strength(
            source.kind
        )
        strength = NOTHING if source.creature == UNSEEN else met
        return Verbatim("{} ({})", Term(source.name), strength) if strength else Term(source.name)

    # Each goes through the whole party, so those that the list leaves out are only counted.
    listed = [named(source) if place <= _NAMED else NOTHING for place, source in enumerate(sources)]
    return event_lines.few(listed, _NAMED)


def _last_change(report: Report) -> list[str]:
    if report.undone:
        first = next((event for event, _ in mobs.together(report.undone.events)), None)
        told = event_lines.sentence(first, with_dice=False) if first else ""
        return [small(say("Just undone: {change}", change=Rendered(told)))]
    shared = [event for event in report.events if not event.character]
    told = dotted(
        *mobs.sentences([e for e in shared if not isinstance(e, kinds.RoundEnded)], with_dice=False)[-1:]
    )
    return [small(say("Last change: {change}", change=Rendered(told)))] if told else []
