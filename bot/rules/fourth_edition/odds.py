"""Exact chances against a new source, for someone who neither hides, nor is Engaged, nor spends a point."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from bot.pacing import pausing
from bot.rules.base import limits
from bot.rules.engine.odds import decimal
from bot.rules.fourth_edition import broken, fear
from bot.rules.fourth_edition.conditions import AFRAID, BROKEN, UNAFRAID
from bot.rules.fourth_edition.creatures import causing
from bot.rules.fourth_edition.psychology.states import GRUDGES
from bot.rules.fourth_edition.state import GrudgeKind
from bot.rules.fourth_edition.success import breakdown, plain
from bot.rules.interface import Odds
from bot.rules.model import Character, PendingTest
from bot.rules.model.check import applied_modifiers
from bot.words import Words

Stacks = tuple[int, int]  # Broken and Fatigued
_LONG = 100  # rounds, beyond which a figure means nothing at the table


def forecast(character: Character, trial: PendingTest, grudge: GrudgeKind | None = None) -> Odds:
    """Return the chances. `grudge` is tested first, and Hatred then spares the character any Fear."""
    if not grudge:
        return _of_fear(character, trial)
    target = breakdown(character, "CL", trial.modifier).but(aids=applied_modifiers(trial)).target
    grips = sum((chance for (passed, _), chance in _results(target, 0).items() if not passed), Fraction())
    frightens = fear.met_by(character, trial).rating
    odds = _of_fear(character, trial) if frightens else Odds({UNAFRAID.name: Fraction(1)})
    overridden = (UNAFRAID.name, AFRAID.name) if grudge == "hatred" else (UNAFRAID.name,)
    results = {name: p * (1 - grips) if name in overridden else p for name, p in odds.results.items()}
    results[GRUDGES[grudge].name] = 1 - sum(results.values(), Fraction())
    order = {name: place for place, name in enumerate((UNAFRAID.name, GRUDGES[grudge].name, AFRAID.name))}
    lines = [
        *odds.lines,
        *[Words("Those rounds are counted as if there were no Hatred")]
        * (bool(frightens) and grudge == "hatred"),
    ]
    return odds.but(
        results={
            name: results[name] for name in sorted(results, key=lambda n: order.get(n, 3)) if results[name]
        },
        lines=tuple(lines),
    )


def _of_fear(character: Character, trial: PendingTest) -> Odds:
    met, throw, stacks = fear.met_by(character, trial), breakdown(character, "CL"), broken.stacks(character)
    throw = throw.but(score=throw.score + sum(aid.amount for aid in applied_modifiers(trial)))
    to_end = _rounds_to_end(throw.score, trial.modifier, fear.stout(character), met.rating, met.fearless)
    shrug = _results(throw.target + fear.FEARLESS, 0) if fear.fearless(character, trial) else {}
    ignores = sum((chance for (passed, _), chance in shrug.items() if passed), Fraction())
    results = {UNAFRAID.name: ignores, AFRAID.name: Fraction(), BROKEN.name: Fraction()}
    expected = rounds = Fraction()
    for (passed, levels), share in _results(throw.target + trial.modifier, met.fearless).items():
        chance = share * (1 - ignores)
        gained = broken.from_terror(met.terror, passed, levels) if met.terror else 0
        total = 0 if met.terror else fear.total_after(0, levels, met.rating)
        results[(BROKEN if gained else AFRAID if total < met.rating else UNAFRAID).name] += chance
        expected += chance * gained
        rounds += chance * Fraction(to_end((min(stacks[0] + gained, limits.STACKS), stacks[1]))[total])
    lines = [causing(met.terror, met.rating)]
    if met.terror:
        lines.append(Words("Expect {stacks} Broken", stacks=decimal(expected)))
    if rounds > _LONG:
        lines.append(Words("Expect over {rounds} rounds until the Fear ends", rounds=_LONG))
    else:
        lines.append(Words("Expect {rounds} rounds until the Fear ends", rounds=decimal(rounds)))
    if any(aid.rounds for aid in applied_modifiers(trial)):
        lines.append(Words("Those rounds are counted as if no modifier ran out"))
    occurring = {name: chance for name, chance in results.items() if chance}
    return Odds(occurring, rounds=rounds, rout=results[BROKEN.name], lines=tuple(lines))


@lru_cache(maxsize=1024)
def _results(target: int, talent: int) -> dict[tuple[bool, int], Fraction]:
    throws = (plain(target, roll, talent) for roll in range(1, 101))
    counts = Counter((throw.passed, throw.levels) for throw in throws)
    return {result: Fraction(count, 100) for result, count in counts.items()}


@lru_cache(maxsize=512)
def _moves(target: int, fearless: int, rating: int) -> list[dict[int, float]]:
    """Return, for each total, the chance of each total that one Fear test leads to."""
    moves: list[dict[int, float]] = [defaultdict(float) for _ in range(rating)]
    for (_, levels), chance in _results(target, fearless).items():
        for total, reached in enumerate(moves):
            reached[fear.total_after(total, levels, rating)] += float(chance)
    return moves


@lru_cache(maxsize=32)
def _rounds_to_end(
    cool: int, modifier: int, stout: int, rating: int, fearless: int
) -> Callable[[Stacks], list[float]]:
    """Return a function from any stacks to the rounds to expect from each total.

    It works in floats, since exact fractions grow to thousands of digits over many stacks.
    """
    solved: dict[Stacks, list[float]] = {}

    def to_end(stacks: Stacks) -> list[float]:
        if stacks not in solved:
            # A row for each total: its expectation, less those that it may lead to, is the last column.
            rows = [[float(i == j) for j in range(rating)] + [1.0] for i in range(rating)]
            for after, recovers in pausing(_recovery(cool, stout, stacks).items()):
                moves = _moves(cool + modifier - broken.cost(*after), fearless, rating)
                later = to_end(after) if after != stacks else None
                for row, from_total in zip(rows, moves, strict=True):
                    for reached, chance in from_total.items():
                        if later:
                            row[-1] += recovers * chance * later[reached]
                        elif reached < rating:
                            row[reached] -= recovers * chance
            solved[stacks] = [*_solution(rows), 0.0]
        return solved[stacks]

    return to_end


def _recovery(cool: int, stout: int, stacks: Stacks) -> dict[Stacks, float]:
    """Return where one round's recovery tests may leave these stacks, with the chance of each."""
    chances = {stacks: 1.0}
    for _ in range(2 if stout else 1):
        before, chances = chances, defaultdict(float)
        for held, reached in before.items():
            for lost, chance in _losses(cool - broken.cost(*held), stout).items():
                chances[broken.after_losing(*held, lost)] += reached * chance
    return chances


@lru_cache(maxsize=512)
def _losses(target: int, stout: int) -> dict[int, float]:
    """Return the chance of each number of Broken that one recovery test takes off."""
    losses: dict[int, float] = defaultdict(float)
    for result, chance in _results(target, stout).items():
        losses[broken.rallied(*result)] += float(chance)
    return losses


def _solution(rows: list[list[float]]) -> list[float]:
    """Solve by Gauss–Jordan elimination. 01–05 always gain a Success Level, so no pivot is 0."""
    for place in range(len(rows)):
        pivot = rows[place] = [value / rows[place][place] for value in rows[place]]
        for other, row in enumerate(rows):
            if other != place and (factor := row[place]):
                rows[other] = [value - factor * taken for value, taken in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]
