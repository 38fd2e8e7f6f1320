"""Functions that releases offered, and that the product no longer calls."""

from collections.abc import Sequence
from operator import attrgetter

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.base.dice import Roll
from bot.rules.fourth_edition.success import Throw, breakdown
from bot.rules.interface import event_text, registry
from bot.rules.interface.creature_rules import CreatureRules
from bot.rules.interface.registry import RULE_SETS
from bot.rules.interface.track import Track
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.event import Event
from bot.rules.model.scene import Source
from bot.rules.narration.sentences import tell
from bot.service.core.caller_context import CallerContext
from bot.service.core.change_context import ChangeContext, Report
from bot.service.core.public_view import Board
from bot.service.fight import moves
from bot.service.fight.recent_events import scene_facts
from bot.service.fight.request import Request
from bot.service.fight.rolls import amended
from bot.service.records.lookups import HelpAudience
from bot.storage.tables import departures
from bot.ui.card import Card
from bot.ui.cards import help, records
from bot.ui.cards.parts import fight_buttons
from bot.ui.cards.parts.event_lines import change
from bot.ui.text import bold, plain, said, say


def help_screen(board: Board) -> Card:
    """Release 1's, which did not know its reader."""
    return help.screen(HelpAudience(board))


def rolled(roll: Roll) -> Card:
    return Card(
        f"🎲 {roll.total}",
        [f"{plain(roll.dice)}: {event_text.faces(roll)}" if roll.faces else say("No dice were needed.")],
    )


def counted(count: int, noun: str) -> str:
    """Release 1's English plural. Cards use `Plural`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def gain(track: Track, character: Character, points: int) -> str:
    """Return a change, with the character's total as it is now."""
    return change(track.key, points, (track.points(character), track.threshold(character)))


def event_summary(event: Event) -> str:
    return said(tell(event).sentence).removeprefix(bold(event_text.name_of(event)) + " ")


def less_duration(event: Event) -> Event:
    working = getattr(event, "working", None)
    return event.but(**{"working": working.but(duration=None)}) if working else event  # noqa: PIE804


def rated(rating: int | None, estimate: bool) -> str:
    return said(
        CreatureRules.of(registry.rules_of(Campaign())).strength(Creature("", rating, estimate=estimate))
    )


def thrown(roll: Roll) -> str:
    return said(event_text.thrown(roll))


def faces(roll: Roll) -> str:
    return said(event_text.faces(roll))


def test_card(
    report: Report, source: Source, characters: list[Character], events: Sequence[Event], round: int
) -> Card:
    """Return the record of those of the report's events that befell these characters."""
    ids = {character.id for character in characters}
    facts = [f for f in report.story if f.event in events and f.character in ids and f.round == round]
    return records.test_card(report, report.entry, source, facts)


def footer(report: Report) -> str:
    return records.footer(report, report.state.here.round)


async def of_scene(turn: ChangeContext) -> tuple[Event, ...]:
    """Return the events of `scene_facts` for the scene that is running."""
    return tuple(
        fact.event for fact in await scene_facts(turn, turn.state.here.id, turn.record.last_entry + 1)
    )


def trial_of(source: Source | Creature, request: Request) -> PendingTest:
    chart, second = (request.trial(RULE_SETS[key](Campaign()), source) for key in ("chart", "2e"))
    return chart.holding(*second.own)


def corrected(trial: PendingTest, rating: int | None, modifier: int | None) -> PendingTest:
    return amended(RULE_SETS["chart"](Campaign()), trial, rating, modifier)


def could_mean(seat: CallerContext, source: int, *, fleeing: bool) -> list[Character]:
    """Release 1's name for `moves.could_mean`."""
    return moves.could_mean(seat, "out-of-sight" if fleeing else "approach", source)


async def cancel_departure(connection: AsyncConnection, server: int) -> bool:
    return bool((await connection.execute(delete(departures).filter_by(server_id=server))).rowcount)


def against(character: Character, stat: str, modifier: int = 0) -> Throw:
    return Throw.of(breakdown(character, stat, modifier))


target, passed, levels = (
    property(attrgetter(f"breakdown.{name}")) for name in ("target", "passed", "levels")
)


def add_buttons(
    card: Card, report: Report, sources: list[Source], characters: list[Character], only: int = 0
) -> None:
    fight_buttons.add_spending(card, report.campaign, report.state, characters)
    fight_buttons.add_moves(card, report, sources, characters, only)
    fight_buttons.add_insanity_offers(card, report.campaign, report.state, characters)
    fight_buttons.add_undo(card, report)
    fight_buttons.add_roll_buttons(card, report.campaign, report.state)
    card.pings = fight_buttons.pings(report)
