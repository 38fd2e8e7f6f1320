"""What 2nd edition keeps on an encounter and a test."""

from collections.abc import Iterable
from typing import Literal

from bot.rules.base import EditionState, IfSeen, Public, limits
from bot.rules.interface import Condition
from bot.rules.model import Causes, Character, Encounter
from bot.words import NOTHING, Words, joined

State = Literal["faced", "unsettled", "frightened", "terrified", "helpless"]
TERROR: tuple[State, ...] = ("terrified", "helpless")
IN_SIGHT: tuple[State, ...] = (*TERROR, "unsettled")  # what ends once the source is out of sight


class FearState(EditionState, frozen=True, tag="2e.grip"):
    """One source's hold on a character, and what its retests need."""

    state: Public[State] = "faced"
    causes: IfSeen[Causes] = "fear"
    modifier: IfSeen[limits.Modifier] = 0
    paid: Public[bool] = False  # Terror has cost an IP


def state_of(met: Encounter) -> State:
    return met.of(FearState).state


def gripping(character: Character) -> list[Encounter]:
    return [met for met in character.encounters if met.own and state_of(met) != "faced"]


def behind_a_worse(state: Condition) -> Condition:
    """Return the state without its orders, which would contradict those of the worse one."""
    line = joined(": ", [Words("After that, still **{state}**", state=state.title), state.penalties])
    aside = joined(": ", [Words("after that, still {state}", state=state.title), state.penalties])
    return state.but(orders=NOTHING, penalties=NOTHING, line=line, aside=aside)


def put_in(state: State, character: Character, encounters: Iterable[Encounter]) -> Character:
    return character.meeting(*(met.holding(met.of(FearState).but(state=state)) for met in encounters))
