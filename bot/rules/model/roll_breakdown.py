"""The dice and figures behind a result, for tests that pass at or under a score."""

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.base.dice import Roll
from bot.rules.base.value import Value
from bot.rules.model.character import Character
from bot.rules.model.modifier import AppliedModifier, total
from bot.rules.model.profile import Profile, is_small
from bot.words import Term

PASSED, FAILED = "passed", "failed"


class RollBreakdown(Value, frozen=True):
    """A rule set whose tests work another way records them in a value of its own."""

    test: Roll | None = None
    stat: limits.Label = ""
    score: limits.Signed = 0
    stand_in: limits.Label = ""  # the score used because the character lacks CL or WP
    modifier: limits.Signed = 0
    bonus: limits.Signed = 0  # stout-hearted
    rating: limits.Rating | None = None
    rolled: limits.Label = ""  # the result that the dice gave, when a worse one was kept
    duration: Roll | None = None
    insanity: Roll | None = None
    aids: tuple[AppliedModifier, ...] = ()

    @property
    def target(self) -> int:
        return self.score + self.modifier + self.bonus + total(self.aids)

    @property
    def passed(self) -> bool:
        return self.test is not None and self.test.total <= self.target

    @property
    def verdict(self) -> str:
        return PASSED if self.passed else FAILED


def score(character: Character, profile: Profile, stat: str) -> RollBreakdown:
    """What a test of `stat` is rolled against."""
    if stat == "parry":
        initiative, cool = score(character, profile, "I"), score(character, profile, "CL")
        return cool.but(stat=stat, score=(initiative.score + cool.score) // 2)
    if stat in profile:
        return RollBreakdown(
            stat=stat, score=profile[stat] * (10 if is_small(stat, character.profile) else 1)
        )
    if stat == "End" and "T" in profile:
        return score(character, profile, "T").but(stat=stat, stand_in="T")
    if stand_in := {"CL": "WP", "WP": "CL"}.get(stat):
        return RollBreakdown(stat=stat, score=profile[stand_in], stand_in=stand_in)
    raise Refusal(
        "{name} has no {stat}. Add it with `/character edit profile:{stat} 30`.",
        name=character.name,
        stat=Term(stat),
    )
