"""The dice and figures behind a result."""

from bot.errors import Refusal
from bot.rules.base import Roll, Value, limits
from bot.rules.model.character import Character
from bot.rules.model.modifier import AppliedModifier, total
from bot.rules.model.profile import Profile, is_small
from bot.words import Term

PASSED, FAILED = "passed", "failed"
ALWAYS_PASSES, ALWAYS_FAILS = 5, 96  # in a test that counts Success Levels


class RollBreakdown(Value, frozen=True):
    """The one record of a roll, under any rules."""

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
    penalty: limits.Tally = 0
    penalty_for: limits.Label = ""  # the state that gives the penalty
    counts_levels: bool = False  # of success, and the best and worst rolls then always pass and fail
    talent: limits.Tally = 0  # levels added to a pass
    lucky: bool = False  # one more level, bought with a point
    sure: bool = False  # a point has bought the win of an opposed test
    halved: bool = False  # the score is half of `stand_in`, for a skill that is untrained
    effects: tuple[AppliedModifier, ...] = ()  # the rules' own modifiers, each named by a term

    @property
    def target(self) -> int:
        return self.score + self.modifier + self.bonus + total(self.aids) + total(self.effects) - self.penalty

    @property
    def roll(self) -> int:
        """Return the d100, or 0 if none was thrown."""
        return self.test.total if self.test else 0

    @property
    def passed(self) -> bool:
        if self.counts_levels:
            return self.roll <= ALWAYS_PASSES or (self.roll < ALWAYS_FAILS and self.roll <= self.target)
        return self.test is not None and self.roll <= self.target

    @property
    def levels(self) -> int:
        """Return the Success Levels. +0 is a pass and −0 a failure, so they do not give the verdict."""
        rolled = self.target // 10 - self.roll // 10
        if self.roll <= ALWAYS_PASSES:
            rolled = max(rolled, 1)
        elif self.roll >= ALWAYS_FAILS:
            rolled = min(rolled, -1)
        return rolled + self.talent * self.passed + self.lucky

    @property
    def verdict(self) -> str:
        return PASSED if self.passed else FAILED


def score(character: Character, profile: Profile, stat: str) -> RollBreakdown:
    """Return what a test of `stat` is rolled against."""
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
    if character.npc:
        name = character.npc.name
        raise Refusal(
            "{name} has no {stat}. Add it with `/npc edit profile:{stat} 30`.", name=name, stat=Term(stat)
        )
    raise Refusal(
        "{name} has no {stat}. Add it with `/character edit profile:{stat} 30`.",
        name=character.name,
        stat=Term(stat),
    )
