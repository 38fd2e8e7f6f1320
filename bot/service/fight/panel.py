"""What one person's private panel shows: the scene as they may know it, and what they have missed."""

from bot.rules.base import Value
from bot.rules.model import Character
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact, resolve
from bot.service.core import ChangeContext, Report, job_size, secrecy
from bot.service.fight import recent_events
from bot.storage import journal

_MOST_MISSED = 30  # changes to one character
_MOST_CHARACTERS = 5  # whose missed changes are looked up


class Panel(Value, frozen=True):
    report: Report
    characters: list[Character]  # the caller's own, or everyone for a GM
    gm: bool
    missed: list[Fact] = []  # what others have done to their characters since they last acted for them
    may_join: bool = False


async def of(turn: ChangeContext, character: int = 0, whole: Report | None = None) -> Panel:
    """Return the caller's panel, or the panel of one character whom they control."""
    whole = whole or await recent_events.report(turn, veiled=False)
    report = whole if turn.gm else whole.for_players(turn.reader)
    gm = not character and turn.gm and (turn.runs_the_game or not turn.own)
    if gm:
        return Panel(report, report.state.cast, gm=True)
    if not character:
        turn.require_own_here()
    own = turn.controlled([character]) if character else turn.owned_by(turn.caller.user)
    missed = [fact for c in own[:_MOST_CHARACTERS] if not character for fact in await _missed(turn, c)]
    characters = [report.state.characters[c.id] for c in own]
    return Panel(report, characters, False, missed, turn.state.settings.joining == "open")


async def _missed(turn: ChangeContext, character: Character) -> list[Fact]:
    """Return what stands of the changes to the character since the caller's own last one."""
    before, piece = turn.record.last_entry + 1, job_size.changes_at_once(turn.state)
    latest = await journal.page_about(
        turn.connection, turn.record.id, before, _MOST_MISSED, character.id, piece
    )
    seen = next((entry.number for entry in latest if entry.author == turn.caller.user), 0)
    facts = resolve((entry, None) for entry in reversed(latest))
    news = (
        f
        for f in facts
        if f.entry > seen and f.character and not isinstance(f.event, kinds.Added | kinds.Awaited)
    )
    return list(secrecy.veiled_facts(news, turn.state, turn.reader))
