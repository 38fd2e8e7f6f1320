"""`/roll`: dice that belong to no character, and change nothing."""

from bot.parsing import expression
from bot.parsing.expression import Expression, ExpressionResult
from bot.rules.base import Value
from bot.rules.interface import RollRules, Verdict
from bot.service.core import Caller, RulesService


class RolledDice(Value, frozen=True):
    asked: Expression
    throws: list[tuple[ExpressionResult, Verdict | None]]


async def roll(service: RulesService, caller: Caller, text: str) -> RolledDice:
    asked = expression.parse(text)
    throws, target = asked.throw(service.dice), asked.target
    if target and asked.is_d100 and target.at_most is not None:
        rules = await service.look(caller, lambda seat: seat.rules)
        return RolledDice(
            asked, [(throw, RollRules.of(rules).verdict(throw.total, target.at_most)) for throw in throws]
        )
    return RolledDice(
        asked, [(throw, Verdict(target.met_by(throw.total)) if target else None) for throw in throws]
    )
