"""Looking back, and going back."""

from collections import Counter

from bot.errors import Refusal
from bot.rules.base import Value, limits
from bot.rules.interface import Track
from bot.rules.model import Campaign, Character, Entry
from bot.rules.model import events as kinds
from bot.rules.text import names
from bot.service.core import (
    Caller,
    ChangeContext,
    RulesService,
    Who,
    character_lookup,
    job_size,
    ledgers,
    secrecy,
)
from bot.service.fight import recent_events
from bot.service.records import points_timeline
from bot.service.records.points_timeline import Timeline
from bot.storage import journal, undo
from bot.words import Term, Words, all_of

NEWEST = journal.NEWEST
PAGE = 8
_MOST_READS = 50
_FULL_PAGE = 300  # events, which are more than a card has room for


class Page(Value, frozen=True):
    campaign: int
    state: Campaign
    character: Character | None
    entries: list[Entry]
    more: bool
    course: Timeline | None = None  # for a picture


async def take_back(turn: ChangeContext, entry: int | None = None) -> None:
    """`entry` is the change that an Undo button was made for."""
    turn.require_gm(Words("Only a GM can undo."))
    record, connection = turn.record, turn.connection
    whole = turn.state.whole()
    beyond_reach = await undo.trim(connection, record.id, whole)
    latest = await recent_events.next_undo(turn)
    latest = 0 if latest in beyond_reach else latest
    if entry and entry != latest:
        raise Refusal(
            "That change has been undone already, or later ones stand on it. `/undo` takes back the latest."
        )
    if not latest:
        raise Refusal(
            "There is nothing to undo. `/undo` reaches back {most} changes at most.", most=limits.UNDO
        )
    if later := await undo.standing_on(connection, record.id, latest):
        (blocking,) = await journal.page(connection, record.id, later + 1, 1)
        raise Refusal(
            "A later change stands in the way: change {number}, {action}, "
            "which concerns more than this scene. Undo it first, in the channel where it was made.",
            number=later,
            action=Term(blocking.action),
        )
    whole = await undo.take_back(connection, record.id, latest, whole)
    _require_distinct_names(whole)
    turn.record, turn.undoable = record.but(undoable=max(record.undoable - 1, 0)), False
    turn.play.campaign = turn.caller.view_of(record.but(state=whole)).state
    turn.undone = await journal.mark_undone(connection, record.id, latest)
    earlier = await recent_events.next_undo(turn, latest)
    turn.next_undo = 0 if earlier in beyond_reach else earlier
    turn.story = await recent_events.this_round(turn)
    turn.play.note(kinds.Undone(entry=latest, secret=all(event.is_gm_only for event in turn.undone.events)))
    since = await journal.page(connection, record.id, NEWEST, record.last_entry - latest)
    revealed = [
        Term(e.source.name)
        for later in since
        for e in later.events
        if isinstance(e, kinds.Revealed) and e.source
    ]
    if revealed:
        turn.remarks.append(
            Words(
                "This took back change {latest}, from before the reveal of {names}. The reveal stays.",
                latest=latest,
                names=all_of(map(Term, revealed[:5])),
            )
        )


def _require_distinct_names(state: Campaign) -> None:
    """Refuse to bring someone back whose name has been taken in another scene meanwhile."""
    counts = Counter(names.key(c.name) for c in state.characters.values()) if state.elsewhere else Counter()
    if twice := next((c.name for c in state.characters.values() if counts[names.key(c.name)] > 1), None):
        raise Refusal("The name {name} is taken. Use another.", name=twice)


async def changes(
    service: RulesService, caller: Caller, character: str | list[int] | None, before: int = NEWEST
) -> Page:
    """For the caller's eyes only."""
    async with service.reading(caller) as turn:
        about = turn.subject(character) if character else []
        return await _page(turn, about, before, PAGE, private=True, track=None)


async def insanity(
    service: RulesService,
    caller: Caller,
    player: int | None,
    who: Who,
    *,
    private: bool,
    before: int = NEWEST,
    own: bool = False,
) -> list[Page]:
    """Each character with where their points came from: a page for one, the latest few for several.

    With `own`, a player is given only their own characters.
    """
    async with service.reading(caller) as turn:
        if own and not turn.gm:
            who = [character.id for character in turn.controlled(who or "me")]
        if who is None and player is None:
            who = "me" if turn.own and turn.caller.user not in turn.record.narrators else "party"
        characters = turn.player_characters(turn.who(who, retired=True)) if who is not None else []
        if player is not None:
            theirs = turn.owned_by(player)
            if not theirs:
                raise Refusal("That player has no character here. `/character list` shows who plays whom.")
            characters += [character for character in theirs if character not in characters]
        characters = turn.require_readable(characters)
        private = private or turn.state.settings.ledgers == "private"
        most = PAGE if len(characters) == 1 else 3 if len(characters) <= 8 else 0
        pages = [
            await _page(turn, [c], before, most, private=private, track=Track.of(turn.rules).key)
            for c in characters
        ]
        if len(pages) == 1 and before == NEWEST:
            return [pages[0].but(course=await points_timeline.of(turn, characters[0]))]
        return pages


async def _page(
    turn: ChangeContext, about: list[Character], before: int, most: int, *, private: bool, track: str | None
) -> Page:
    """It is `about` everyone, one character, or a mob."""
    state, entries = turn.state, list[Entry]()
    character = character_lookup.as_one(about) if about else None
    sees_all, reader = private and turn.named_gm, turn.reader if private else ledgers.TABLE
    piece = most + 1 if len(about) == 1 else min(most + 1, job_size.changes_at_once(state))
    full = False
    for _ in range(
        _MOST_READS * (most + 1) // piece
    ):  # a player's page leaves out whatever is kept from them whole
        found = await _read(turn, about, before, piece, track) if most else []
        shown = found if sees_all else [secrecy.veiled_entry(entry, state, reader) for entry in found]
        elsewhere = () if sees_all or about else state.elsewhere.keys() - {0}
        entries += [e for e in shown if e.events and e.seen_in not in elsewhere]
        if len(entries) > most or len(found) < piece:
            break
        before = found[-1].number
        if full := before > 1 and sum(len(entry.events) for entry in entries) > _FULL_PAGE:
            break
    if not sees_all:
        character = character and secrecy.veiled_character(character, state, reader)
        # Its own characters alone, since a page is drawn for each of up to 200.
        state = secrecy.veiled_state(
            state.but(characters={c.id: c for c in about}, creatures={}, shown={}), reader
        )
    return Page(turn.record.id, state, character, entries[:most], full or len(entries) > most)


async def _read(
    turn: ChangeContext, about: list[Character], before: int, most: int, track: str | None
) -> list[Entry]:
    campaign, ids = turn.record.id, {character.id for character in about}
    if len(ids) > 1:
        entries = await journal.page_of_any(turn.connection, campaign, before, most, ids)
    elif about and track:
        entries = await points_timeline.standing(turn, about[0], before, most)
    elif about:
        piece = job_size.changes_at_once(turn.state)
        entries = await journal.page_about(turn.connection, campaign, before, most, about[0].id, piece)
    else:
        entries = await journal.page(turn.connection, campaign, before, most)
    if not ids:
        return entries
    return [
        e.but(events=tuple(v for v in e.events if v.character and v.character.id in ids)) for e in entries
    ]
