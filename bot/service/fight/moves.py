"""Making whichever move the rule set offers, by command or by button."""

from bot.errors import Refusal
from bot.rules.engine.moves import Asked, Move
from bot.rules.model import Character, Source
from bot.service.core import CallerContext, ChangeContext, Who, secrecy
from bot.service.core.guards import one_roll
from bot.words import Words

_AS_USUAL = Asked()


def make(
    turn: ChangeContext, key: str, who: Who, source: str | int | None = None, asked: Asked = _AS_USUAL
) -> None:
    move = _allowed(turn, key)
    turn.require_options(modifier=asked.modifier, roll=asked.roll)
    if not move.tests and (asked.modifier or asked.roll is not None):
        raise Refusal("That takes no test under these rules. Leave `modifier` and `roll` out.")
    characters = turn.controlled(who)
    asked = asked.but(source=_named(turn, source), typed=not isinstance(source, int), by_gm=turn.gm)
    if who is None:
        characters = move.meant(turn.rules, characters, asked)
    one_roll(asked.roll, characters)
    turn.for_each(
        characters,
        lambda character: move.make(turn.play, character, _with_latest_source(turn, move, character, asked)),
    )
    # Only the move knows which source it was meant for.
    if asked.roll is not None and any(secrecy.is_secret(event, turn.state) for event in turn.play.events):
        turn.require_named_gm(Words("Only a GM can type a roll against something unseen."))


def could_mean(seat: CallerContext, key: str, source: int) -> list[Character]:
    """Return the characters that a button on a card about several characters could apply to."""
    move, named = _allowed(seat, key), _named(seat, source)
    ids = {named.id} if named else {None, *(present.id for present in seat.state.here.present)}
    mine = [] if move.gm_only or seat.runs_the_game else seat.owned_by(seat.caller.user)
    pool = mine or (seat.state.cast if seat.gm else [])
    found = [c for c in pool if not c.out and move.open_to(seat.rules, c, ids)]
    # For the caller's own characters, the move itself explains any refusal.
    if not (found := found or mine):
        raise Refusal(move.nobody)
    return found


def in_doubt(seat: CallerContext, key: str, source: int) -> tuple[list[Character], bool]:
    """Return the characters that a press could mean, and whether the caller must choose."""
    first, *others = found = could_mean(seat, key, source)
    only_theirs = first.owner == seat.caller.user and not seat.runs_the_game
    return found, bool(others) or not (
        only_theirs or _allowed(seat, key).gm_only or len(seat.state.party) + len(seat.state.passers_by) == 1
    )


def sources_meant(seat: CallerContext, key: str, source: int, who: list[int]) -> dict[str, int]:
    """Return the sources that a press could mean for these characters, by the names that the caller knows."""
    move = next((move for move in Move.all_in(seat.rules) if move.key == key and move.one_source), None)
    if move is None or source != seat.state.here.id:
        return {}
    _allowed(seat, key)
    characters = seat.controlled(who)
    return {
        name: present.id
        for name, present in secrecy.labelled(seat.known).items()
        if move.offered(seat.rules, characters, {present.id})
    }


def _allowed(seat: CallerContext, key: str) -> Move:
    move = Move.named(seat.rules, key)
    if move.gm_only:
        seat.require_gm(move.gm_only)
    return move


def _with_latest_source(seat: CallerContext, move: Move, character: Character, asked: Asked) -> Asked:
    """Return the request, aimed at the latest eligible source if the button named none."""
    if asked.typed or asked.source or not move.one_source:
        return asked
    faced = (seat.state.here.sources.get(met.source or 0) for met in reversed(character.encounters))
    able = (s for s in faced if s and not s.gone and move.open_to(seat.rules, character, {s.id}))
    return asked.but(source=next(able, None))


def _named(seat: CallerContext, source: str | int | None) -> Source | None:
    """Return the source with this name or id, or None if none is given or the id is the scene's."""
    return seat.source(source) if source and source != seat.state.here.id else None
