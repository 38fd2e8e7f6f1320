"""The card for `/roll`: the total, with the individual dice in small text."""

from bot.parsing.expression import Expression, ExpressionResult
from bot.rules.base import Notation
from bot.rules.interface import Verdict, event_text
from bot.service.fight.plain_dice import RolledDice
from bot.ui.card import Card, colour
from bot.ui.text import dotted, plain, said, say
from bot.words import DiceText, Plural


def thrown(result: RolledDice) -> Card:
    asked = result.asked
    card = Card(lines=[plain(asked.label)] if asked.label else [])
    (first, verdict), *others = result.throws
    if others:
        card.title = "🎲 " + said(Plural("{count} roll", "{count} rolls", asked.times))
        for throw, verdict in result.throws:
            card.lines.append(dotted(f"**{_total(throw)}**", _verdict(verdict), _faces(asked, throw)))
        card.lines.append(f"-# {_question(asked)}")
    else:
        card.title = dotted(f"🎲 {_total(first)}", _verdict(verdict))
        card.lines.append("-# " + ": ".join(filter(None, [_question(asked), _faces(asked, first)])))
        if verdict:
            card.colour = colour(0 if verdict.passed else 0.8)
    if not first.rolls:
        card.lines.append(say("No dice were needed."))
    if asked.divides:
        card.lines.append("-# " + say("Division rounds up."))
    return card


def _total(throw: ExpressionResult) -> str:
    return str(throw.total).replace("-", "−")


def _verdict(verdict: Verdict | None) -> str:
    if verdict is None:
        return ""
    return dotted(say("Passed") if verdict.passed else say("Failed"), said(verdict.margin))


def _question(asked: Expression) -> str:
    written = said(DiceText(asked.written()))
    if not asked.target:
        return written
    return f"{written} {asked.target.comparison} {asked.target.number}".replace("-", "−")


def _faces(asked: Expression, throw: ExpressionResult) -> str:
    """Return the individual dice results, or "" if they would only repeat the total."""
    if isinstance(asked.tree, Notation):
        return said(event_text.faces(throw.rolls[0])) if len(throw.rolls[0].faces) > 1 else ""
    return asked.written(f"[{said(event_text.faces(roll))}]" for roll in throw.rolls) if throw.rolls else ""
