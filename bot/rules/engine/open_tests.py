"""Finds the tests of a character that a spent point can still change."""

from itertools import takewhile

from bot.rules.interface import RollRules, RuleSet
from bot.rules.model import Character, LastTest
from bot.rules.model.check import is_everyday


def still_open(rules: "RuleSet", character: Character) -> list[LastTest]:
    """Return the tests that a point can still change, the latest first."""
    last = character.last_test
    if not last or character.out:
        return []
    tests = last.chain
    if not rules.campaign.here.id:  # with no round to close them, only an everyday test leaves one open
        tests = tests[: 1 + len(list(takewhile(lambda test: is_everyday(test.trial), tests)))]
    return [test for place, test in enumerate(tests) if is_open(rules, test, tests[:place])]


def is_open(rules: "RuleSet", test: LastTest, later: list[LastTest]) -> bool:
    """Return whether it is this round's, or a late one whose kind has not been tested in a round since."""
    if not test.late:
        return test.round == rules.campaign.here.round
    since = (other.trial for other in later if other.round > test.round)
    return not any(
        trial.source == test.trial.source
        and (
            RollRules.of(rules).test_name(trial) == RollRules.of(rules).test_name(test.trial)
            or (test.follows and trial.retest)
        )
        for trial in since
    )


def failed_tests(rules: "RuleSet", character: Character) -> list[LastTest]:
    return [test for test in still_open(rules, character) if test.failed]
