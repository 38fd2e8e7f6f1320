"""How a character stands, as a card heads it: their states, or the reason that they have none."""

from collections.abc import Sequence

from bot.pacing import pause
from bot.rules.interface import Condition, RuleSet
from bot.rules.model import Character, Npc
from bot.rules.model import events as kinds
from bot.rules.model.check import is_everyday
from bot.rules.narration.facts import Fact
from bot.ui.card import mark
from bot.words import Words

WAITING = Condition("", -1, heading=Words("Waiting to roll"), orders=Words("Press Roll, below."))
NOT_TESTED = Condition("", -2, heading=Words("Not tested"))
OUT = Condition(
    "", -3, heading=Words("Out of the scene"), orders=Words("Saved by Fate. Takes no more part in it.")
)
AWAY = Condition("", -4, heading=Words("Away"))
EXEMPT = Condition("", 0, heading=Words("No test needed"), orders=Words("Acts as usual."))
_MARKS = {WAITING: "🎲", NOT_TESTED: "❔", OUT: "🕯️", AWAY: "💤"}


def of(rules: RuleSet, character: Character) -> list[Condition]:
    """Return the character's states, worst first, or else the one reason that they have none."""
    pause()
    if character.out:
        return [OUT]
    if states := rules.states(character):
        return states
    if any(not is_everyday(trial) for trial in character.waiting):
        return [WAITING]
    if not character.encounters:
        return [AWAY if character.away else NOT_TESTED]
    return [EXEMPT if all(met.exempt for met in character.encounters) else rules.conditions()[0]]


def as_left(facts: Sequence[Fact]) -> Character:
    """Return a character as the last of their facts left them, with the rolls that these still call for."""
    named = facts[-1].event.character
    assert named
    npc = Npc(0, named.npc) if named.npc else None
    waiting = tuple(fact.after.awaited for fact in facts if fact.after and fact.after.awaited)
    character = Character(id=named.id, name=named.name, profile={}, npc=npc, waiting=waiting)
    after = next((fact.after for fact in reversed(facts) if fact.after), None)
    return after.laid_over(character) if after else character


def on_record(rules: RuleSet, facts: Sequence[Fact]) -> tuple[Character, list[Condition]]:
    """Return `as_left`, and the character's states then."""
    character = as_left(facts)
    if any(fact.after for fact in facts):
        states = of(rules, character)
        if states == [NOT_TESTED] and any(fact.event.source and fact.text.result for fact in facts[:-1]):
            return on_record(rules, facts[:-1])  # the last fact is from after their scene
        return character, states
    calls = any(isinstance(fact.event, kinds.Awaited) for fact in facts)
    # Older history has only the result of each test.
    results = [result for fact in facts if (result := fact.text.result)][-1:]
    known = [state for state in rules.conditions() if state.name in results]
    exempt = any(isinstance(fact.event, kinds.Exempt) for fact in facts)
    return character, known or [WAITING if calls else EXEMPT if exempt else NOT_TESTED]


def mark_of(condition: Condition) -> str:
    return mark(condition.severity) if condition.severity >= 0 else _MARKS[condition]
