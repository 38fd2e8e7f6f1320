"""Cards that record what happened: a test card, a command's answer, a past round, and a change taken back.

Their text comes from their own facts alone. Only their buttons, and the tests that these offer, go by today.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules.engine import npcs
from bot.rules.interface import CreatureRules, RuleSet
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Entry, Event, Source
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact
from bot.service.core import Report
from bot.ui.button_layout import in_rows
from bot.ui.card import Card
from bot.ui.cards.parts import condition_lines, event_lines, fight_buttons, mobs
from bot.ui.controls import ROLLS, Surface, Verb
from bot.ui.text import GAP, bare, dotted, label, said, say, small
from bot.words import Term

_MOST_DEEDS = 6  # lines about what mobs did
_MOST_PAST = 20  # lines about a past round
_MOST_TOLD = 1000  # facts that those lines are picked from
_MOST_STRUCK = 10  # lines of a change that is taken back
_IN_PLACE = (*ROLLS, Verb.UNDO)  # on an answer


def own_facts(report: Report, entry: int) -> list[Fact]:
    """Return what the record of a change shows: its events, their rerolls, and the presses made on it.

    A roll that carries on from an earlier change is here of the round in which this change was made.
    """
    own = [fact for fact in report.story if entry in fact.records]
    called = {fact.records[0] for fact in own if fact.records[0] < entry}
    rounds = {first: _round_by(report, first, entry) for first in called}
    return [replace(f, round=rounds[f.records[0]]) if f.records[0] < entry else f for f in own]


def _round_by(report: Report, first: int, entry: int) -> int:
    """Return the round that play had reached by that change, since the change `first`."""
    since = [f for f in report.story if first <= f.records[0] < entry]
    ended = max((f.entry for f in since if isinstance(f.event, kinds.SceneEnded)), default=0)
    rounds = (f.round + isinstance(f.event, kinds.RoundEnded) for f in since if f.records[0] > ended)
    return max(rounds, default=0)


def test_card(report: Report, entry: int, source: Source, facts: Sequence[Fact]) -> Card:
    """Return the record of tests against one source. It has the fight's buttons until its round ends."""
    # One press may also make an everyday test, or one against another source. Each has a card of its own.
    facts = [f for f in facts if f.entry == entry or not kinds.is_everyday(f.event)]
    facts = [f for f in facts if f.entry == entry or not f.event.source or f.event.concerns == source.id]
    rules = _rules_then(report, facts)
    round = next((f.round for f in facts if f.round), 0) if facts else report.state.here.round
    events = [fact.event for fact in facts if fact.event.concerns == source.id]
    card = Card(footer=footer(report, round))
    characters = condition_lines.add_recorded(card, rules, facts, round)
    # What a waiting roll is against goes by the sheet, such as by size, until it is made.
    sheets = report.state.characters
    facing = [sheets[c.id].but(waiting=c.waiting) if c.waiting and c.id in sheets else c for c in characters]
    card.title = dotted(
        said(Term(source.name)), said(CreatureRules.of(rules).headline(source, facing, events))
    )
    _add_the_rest(card, facts, characters)
    if note := CreatureRules.of(rules).provenance(source.kind, events):
        card.lines.append(small(said(note)))
    card.remark(map(said, report.remarks))
    if not report.entry:
        return card
    running = _is_running(report, round, source)
    _add_offers(card, report if running else report.but(next_undo=0), facts, running)
    return card.living(Surface(source.id, round, entry), report.entry).showing(facts)


def answer(report: Report, entry: int, title: str, facts: Sequence[Fact], *, states: bool) -> Card:
    """Return the record of any other change. With `states` it says how that left each character."""
    round = facts[0].round if facts else 0
    card = Card(title, footer=footer(report, round))
    if states:
        card.lines = [event_lines.told(fact) + f".\n{GAP}" for fact in facts if not fact.character]
        characters = condition_lines.add_recorded(card, _rules_then(report, facts), facts, round)
        _add_the_rest(card, [fact for fact in facts if fact.character], characters)
    else:
        card.lines = mobs.told(fact for fact in facts if not isinstance(fact.event, kinds.BestiaryChanged))
        card.lines += _advice(facts)
    card.remark(map(said, report.remarks))
    if not report.entry:
        return card
    _add_offers(card, report, facts, states and _is_running(report, round))
    on = Surface(0, 0, entry)
    card.buttons = [b.at(b.row, on) if b.press.verb in _IN_PLACE else b for b in card.buttons]
    card.on, card.version, card.with_states = on, report.entry, states
    return card.showing(facts)


def past_round(report: Report, round: int, facts: Sequence[Fact], first: int) -> Card:
    """Return what a board becomes once a newer one is posted. The change `first` began its round."""
    card = Card(say("Round {round}", round=round), footer=footer(report, 0), version=report.entry)
    # Orders and waiting rolls are for the board alone.
    facts = [f for f in facts if not isinstance(f.event, kinds.Awaited | kinds.RollDropped)]
    facts = [f for f in facts if f.character or isinstance(f.event, kinds.SourceRemoved)]
    told = mobs.told(facts[-_MOST_TOLD:])
    earlier = len(facts[:-_MOST_TOLD]) + len(told[:-_MOST_PAST])
    card.lines = [*([event_lines.in_history(earlier)] if earlier else []), *told[-_MOST_PAST:]]
    card.lines.append(small(say("The board has moved to a later message.")))
    return card.showing([Fact(Event(), first), *facts])


def taken_back(report: Report, entry: Entry, *, offers: bool) -> Card:
    """Return a change struck out. With `offers`, the game can go on from it."""
    card = Card(say("Undone: {action}", action=Term(entry.action)), version=report.entry, final=True)
    card.footer = label("Taken back. Change {number} stays in /history.", number=entry.number)
    told = mobs.sentences(entry.events, with_dice=False)
    card.lines = [f"~~{line}~~" for line in told[:_MOST_STRUCK]]
    if more := told[_MOST_STRUCK:]:
        card.lines.append(say("and {count} more", count=len(more)))
    card.remark(map(said, report.remarks))
    if offers:
        fight_buttons.add_next_round(card, report.campaign, report.state)
        fight_buttons.add_undo(card, report)
        fight_buttons.add_roll_buttons(card, report.campaign, report.state)
    card.buttons = in_rows(card.buttons, None)
    return card


def out_of_date(title: str) -> Card:
    """Return what a look-up becomes when it has been overtaken, and cannot be drawn again."""
    words = say("This is out of date, because something that it showed has changed. Look it up again.")
    return Card(f"~~{title}~~" if title else "", [words], footer=label("Taken back"), final=True)


def looked_up(card: Card, state: Campaign, characters: Iterable[Character]) -> Card:
    """Mark a look-up as a record of how these characters stood when it was drawn."""
    when = (
        label("As it stood in round {round}", round=state.here.round)
        if state.here.id
        else label("As it stood when posted or edited")
    )
    card.footer = dotted(when, card.footer)
    return card.showing((), (character.id for character in characters))


def footer(report: Report, round: int) -> str:
    rules = bare(rules_of(report.state).title)
    if not report.entry:
        return dotted(label("One-off: nothing is stored"), rules)
    return dotted(label("Round {round}", round=round) if round else "", label("Record"), rules)


def _rules_then(report: Report, facts: Sequence[Fact]) -> RuleSet:
    """Return the rules, seeing the sources as the facts name them."""
    then = {fact.source.id: fact.source for fact in facts if fact.source}
    gripping = {met.source for fact in facts if fact.after for met in fact.after.encounters}
    others = {
        id: source.but(gone=False) for id, source in report.state.here.sources.items() if id in gripping
    }
    return rules_of(report.state.but(here=report.state.here.but(sources=others | then)))


def _is_running(report: Report, round: int, source: Source | None = None) -> bool:
    state = report.state
    return (
        bool(state.here.id)
        and round == state.here.round
        and (source is None or source.id in state.here.sources)
    )


def _add_the_rest(card: Card, facts: Sequence[Fact], characters: list[Character]) -> None:
    """Add what befell a source, and what a mob did besides its tests."""
    crowd = {c.id for members in npcs.mobs(characters).values() if members[1:] for c in members}
    deeds = [fact.event for fact in facts if fact.character in crowd and not fact.text.result]
    card.lines += mobs.sentences(e for e in deeds if not isinstance(e, kinds.ModifierEnded))[:_MOST_DEEDS]
    shared = [fact for fact in facts if not fact.character]
    # A roll that is made again once its source has gone leaves no state, and the card must say why.
    gone = (f.event.source for f in facts if f.refund is not None and f.source and f.source.gone)
    shared += [Fact(kinds.SourceRemoved(source=source)) for source in gone]
    card.lines += dict.fromkeys(event_lines.told(fact) + "." for fact in shared)


def _advice(facts: Sequence[Fact]) -> list[str]:
    lines = []
    for event in (fact.event for fact in facts):
        if isinstance(event, kinds.NpcsJoined) and event.follower:
            lines.append(say("They test with the party, and stay until `/npc remove`."))
        elif isinstance(event, kinds.NpcsJoined):
            lines.append(
                say(
                    "They test only when `who` names them, or says `npcs` or `everyone`. "
                    "They leave when the scene ends."
                )
            )
        elif isinstance(event, kinds.FateSpent) and event.reason == "death":
            lines.append(say("Alive, but out of this scene and its tests."))
    return list(dict.fromkeys(lines))


def _add_offers(card: Card, report: Report, facts: Sequence[Fact], fight: bool) -> None:
    """Add the buttons. A roll that the card shows as waiting always has its own."""
    state, campaign = report.state, report.campaign
    ids, named = {fact.character for fact in facts}, {fact.event.concerns for fact in facts}
    characters = [character for id, character in state.characters.items() if id in ids]
    if any(isinstance(fact.event, kinds.Awaited) for fact in facts):
        fight_buttons.add_roll_buttons(card, campaign, state)
        card.pings = fight_buttons.pings(report)
    if fight:
        fight_buttons.add_next_round(card, campaign, state)
        fight_buttons.add_panel(card, campaign)
    if fight or any(fact.is_test for fact in facts):
        fight_buttons.add_spending(card, campaign, state, characters)
    if fight:
        sources = [source for id, source in state.here.sources.items() if id in named]
        fight_buttons.add_moves(
            card, report, sources, characters, characters[0].id if len(characters) == 1 else 0
        )
    if not all(kinds.is_everyday(fact.event) for fact in facts):  # whose card stays short
        fight_buttons.add_insanity_offers(card, campaign, state, characters)
    # A player's roll is no GM's slip, and `/undo` still takes it back.
    undoable = (f for f in facts if f.entry == report.next_undo and not isinstance(f.event, kinds.Checked))
    if any(undoable) or (fight and report.undone):
        fight_buttons.add_undo(card, report)
