"""The buttons of a fight. Each appears only while somebody can press it to some effect."""

from collections.abc import Iterable
from itertools import product

from bot.rules.engine.follow_ups import FollowUp
from bot.rules.engine.moves import Move
from bot.rules.engine.open_tests import failed_tests
from bot.rules.engine.spending import Spend, offers
from bot.rules.interface import CreatureRules, Notice, RoundRules, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Source
from bot.rules.model import events as kinds
from bot.rules.model.check import is_everyday
from bot.service.core import Report
from bot.ui.card import OFFER, Card
from bot.ui.controls import Button, Verb, button, move_number, move_press
from bot.ui.text import bare, label, said, small
from bot.words import Term, Words, joined

_MOST_LEADERS = 5  # characters who get a button for a follow-up
_MOST_GONE = 3  # sources that get a button of their own


def add_next_round(card: Card, campaign: int, state: Campaign) -> None:
    if state.here.id:
        due = not any(character.waiting for character in state.characters.values())
        card.buttons.append(
            button(label("Next round"), Verb.NEXT_ROUND, campaign, state.here.id, state.here.round, main=due)
        )


def add_end_scene(card: Card, campaign: int, state: Campaign) -> None:
    if state.here.id:
        card.buttons.append(button(label("End scene"), Verb.END_SCENE, campaign, state.here.id))


def add_panel(card: Card, campaign: int) -> None:
    card.buttons.append(button(label("Act…"), Verb.PANEL, campaign, 0))


def add_fate(card: Card, campaign: int, character: Character) -> None:
    if character.fate and not character.retired:
        at = campaign, character.id, character.fate
        card.buttons += [
            button(label("Fate: escape death"), Verb.SPEND_FATE, *at, 1),
            button(label("Fate: escape maiming"), Verb.SPEND_FATE, *at, 0),
        ]


def add_roll_buttons(card: Card, campaign: int, state: Campaign) -> None:
    if any(character.waiting for character in state.characters.values()):
        # Not the latest waiting roll's id, which would change the button under those about to press it.
        at = campaign, state.last_id
        card.buttons.append(button(label("Roll"), Verb.ROLL, *at, 0, main=True))
        if state.settings.rolls == "table":
            card.buttons.append(button(label("Enter my d100"), Verb.ENTER_ROLL, *at, main=True))
        card.buttons.append(button(label("Roll the rest"), Verb.ROLL_THE_REST, *at))


def add_moves(
    card: Card,
    report: Report,
    sources: list[Source],
    characters: list[Character],
    only: int = 0,
    *,
    gm: bool = True,
) -> None:
    """`only` is the one character whom the card is about. Without `gm`, it is a player's own card."""
    state, campaign, rules = report.state, report.campaign, rules_of(report.state)
    if not state.here.id:
        return
    present = [source for source in sources if not source.gone]
    one = present[0] if len(present) == 1 else None
    ids: set[int | None] = {one.id} if one else {None, *(source.id for source in present)}
    for move in Move.all_in(rules):
        if (
            (card.private or not move.rare)
            and (gm or not move.gm_only)
            and move.offered(rules, characters, ids)
        ):
            press = move_press(move.key, campaign, one.id if one else state.here.id, only, 0)
            card.buttons.append(Button(bare(move.label.about(Term(one.name)) if one else move.label), press))
    for source in present[-_MOST_GONE:]:
        _add_tests(card, report, source, characters, named=not one)
    if RoundRules.of(rules).ends_with_source:
        for source in present[-_MOST_GONE:]:
            gone = label("{source} is gone", source=Term(source.name))
            card.buttons.append(button(gone, Verb.SOURCE_GONE, campaign, source.id))


def _add_tests(
    card: Card, report: Report, source: Source, characters: list[Character], *, named: bool
) -> None:
    """Add a button for the party, and one for other NPCs, if any of them has yet to face the source."""
    state = report.state

    def any_untested(among: list[Character]) -> bool:
        return any(not (c.out or c.has_faced(source.id) or c.waits_for(source.id)) for c in among)

    for verb, words, among in (
        (Verb.FACE, Words("Join the test"), characters if card.private else state.party),
        (Verb.TEST_NPCS, Words("Test the NPCs"), state.passers_by),
    ):
        if any_untested(among):
            terror = not source.unseen and CreatureRules.of(rules_of(state)).met_as_terror(source, characters)
            name = bare(joined(": ", [words, Term(source.name) if named else ""]))
            card.buttons.append(button(name, verb, report.campaign, source.id, int(terror)))


def add_insanity_offers(card: Card, campaign: int, state: Campaign, characters: Iterable[Character]) -> None:
    """What the lasting track calls for: offered, never forced."""
    track, buttons, characters = Track.of(rules_of(state)), [], list(characters)
    if any(character.ledger_closed for character in characters):  # whether or not there is news in one
        buttons.append(button(label("Open my ledger"), Verb.OWN_LEDGER, campaign, 0))
    alike: dict[tuple[bool, Words], list[Notice]] = {}
    for character in characters:
        for notice in [] if character.retired else track.notices(character):
            tests = notice.calls_for == "test"
            alike.setdefault((not tests, notice.heading), []).append(notice)
            verb, numbers = (
                (Verb.INSANITY_TEST, ()) if tests else (Verb.ROLL_DISORDER, (track.owed(character),))
            )
            buttons.append(button(bare(notice.label), verb, campaign, character.id, *numbers))
    for _, notices in sorted(alike.items(), key=lambda item: item[0]):
        card.add(
            f"{OFFER} {said(notices[0].heading)}",
            [*(said(n.line) for n in notices), small(said(notices[0].advice))],
        )
    card.buttons += buttons[:10]


def add_spending(card: Card, campaign: int, state: Campaign, characters: Iterable[Character]) -> None:
    """Add one button for spending, whoever failed, and one for each follow-up that a test has earned."""
    rules, characters = rules_of(state), list(characters)
    leaders = [
        c for c in characters if c.last_test and not c.last_test.failed and is_everyday(c.last_test.trial)
    ]
    for character, follow_up in product(leaders[:_MOST_LEADERS], FollowUp.all_in(rules)):
        if follow_up.open_to(rules, character)[1]:
            name = bare(joined(": ", [follow_up.label, character.name if characters[1:] else ""]))
            numbers = move_number(follow_up.key), character.id, 0
            card.buttons.append(button(name, Verb.FOLLOW_UP, campaign, *numbers, main=True))
    if Spend.all_in(rules) and any(
        not c.npc and failed_tests(rules, c) and any(offers(rules, c)) for c in characters
    ):
        card.buttons.append(button(label("Reroll or spend a point"), Verb.SPENDING, campaign, 0))


def add_undo(card: Card, report: Report) -> None:
    if entry := report.entry if report.undoable else report.next_undo:
        card.buttons.append(button(label("Undo"), Verb.UNDO, report.campaign, entry))


def pings(report: Report) -> list[int]:
    """The players whose rolls this change left waiting, where the campaign mentions them."""
    if not report.state.settings.pings:
        return []
    awaited = {e.character.id for e in report.events if e.character and isinstance(e, kinds.Awaited)}
    return sorted(
        {c.owner for id, c in report.state.characters.items() if c.owner and c.waiting and id in awaited}
    )
