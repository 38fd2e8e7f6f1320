"""The parts of a rule set that run `/test`: what it is rolled against, and what its result comes to."""

from collections.abc import Mapping
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.interface.roll_rules import RollRules
from bot.rules.interface.rule_set import Part
from bot.rules.model import AppliedModifier, Character, Check, PendingTest, Reminder, RollBreakdown, profile
from bot.rules.model.check import BARE_NUMBER
from bot.rules.model.roll_breakdown import score
from bot.rules.text.score_names import full_name
from bot.rules.text.skills import SCORES, as_in, group_of, total_of
from bot.words import NOTHING, Words, joined, signed


class EverydayRules(Part):
    """By default, a skill must be on the sheet, and a result is a pass or a failure with its margin."""

    basic: ClassVar[Mapping[str, str]] = {}  # the skills that anyone may try, each with its characteristic
    advanced: ClassVar[Mapping[str, str]] = {}  # the same for the others
    halves_untrained: ClassVar[bool] = False  # a basic skill that is not on the sheet is half as good
    skills_rise: ClassVar[bool] = False  # with their characteristic, when that is edited
    opposed_by: ClassVar[Mapping[str, str]] = {}  # for the skills that are not opposed by themselves

    def called(self, skill: str) -> str:
        """Return a skill under these rules' name for it, which may not be the sheet's."""
        return as_in(skill, {*self.basic, *self.advanced})

    def characteristic(self, stat: str) -> str | None:
        """Return the characteristic that a skill is based on, or the characteristic that `stat` is."""
        group = group_of(self.called(stat))
        return self.basic.get(group) or self.advanced.get(group) or (stat if stat in profile.STATS else None)

    def risen(self, character: Character, scores: Mapping[str, int]) -> dict[str, tuple[int, str]]:
        """Return the new total of each skill that these new scores move, with the score that moves it."""
        held = {stat: character.profile[stat] for stat in SCORES.values() if stat in character.profile}
        moved = {}
        for skill, total in (character.skills | held).items() if self.skills_rise else ():
            stat = self.characteristic(skill) or ""
            if stat in character.profile and (
                rise := scores.get(stat, character.profile[stat]) - character.profile[stat]
            ):
                moved[skill] = min(max(total + rise, 1), limits.SCORE), stat
        return moved

    def working(self, character: Character, trial: PendingTest) -> RollBreakdown:
        """Return what the test is rolled against now. Refuse a skill that the character cannot try."""
        asked = trial.of(Check)
        usual, tested = self._usual(character, asked), asked.stat
        if asked.number is not None or not (tested in profile.STATS or tested == "parry"):
            # A skill suffers whatever its characteristic does, so it takes that one's place on the sheet.
            tested = (usual.score > 10 and self.characteristic(tested)) or BARE_NUMBER
            character = character.but(profile=character.profile | {tested: usual.score})
        today = RollRules.of(self.rules).for_check(character, trial.holding(asked.but(stat=tested)))
        if today.score < usual.score and (state := self.rules.condition(character)):
            today = today.but(score=usual.score, penalty=usual.score - today.score, penalty_for=state.name)
        extra = EverydayEffects.of(self.rules).modifiers(character, asked)
        return today.but(stat=usual.stat, stand_in=usual.stand_in, halved=usual.halved, effects=extra)

    def _usual(self, character: Character, asked: Check) -> RollBreakdown:
        """Return the total to test against, before any penalty."""
        stat, group = asked.stat, group_of(asked.stat)
        if asked.number is not None:
            return RollBreakdown(stat=stat, score=asked.number)
        if stat in profile.STATS or stat == "parry":
            return score(character, character.profile, stat)
        if (total := total_of(character.skills, stat)) is not None:
            return RollBreakdown(stat=stat, score=total)
        if group not in self.basic:
            name = (character.npc or character).name
            lacks = Words("{name} does not have the skill {skill}.", name=name, skill=full_name(stat))
            raise Refusal(joined(" ", [lacks, self.how_to_add(character, stat)]))
        base = score(character, character.profile, self.basic[group])
        total = (base.score + 1) // 2 if self.halves_untrained else base.score
        return RollBreakdown(
            stat=stat, score=total, stand_in=base.stand_in or base.stat, halved=self.halves_untrained
        )

    @staticmethod
    def how_to_add(character: Character, skill: str) -> Words:
        if character.npc:
            return Words(
                "Add it with `/npc edit skills:{skill} 35`, or test a number.", skill=full_name(skill)
            )
        return Words(
            "Add it with `/character edit skills:{skill} 35`, or test a number.", skill=full_name(skill)
        )

    def can_make(self, character: Character, trial: PendingTest) -> bool:
        """Return whether the character can make the test, which a change of sheet or rules may undo."""
        try:
            self._usual(character, trial.of(Check))
        except Refusal:
            return False
        return True

    def margin(self, made: RollBreakdown) -> Words:
        """Return how well or badly the roll went, in a few words."""
        return Words("by {margin}", margin=abs(made.target - made.roll))

    def standing(self, made: RollBreakdown) -> Words:
        """Return how one side of an opposed test did. It must show whether that side passed."""
        return signed(made.target - made.roll)

    def lead(self, ours: RollBreakdown, theirs: RollBreakdown) -> int | None:
        """Return how far ahead the first side of an opposed test is, or None for a draw. 0 is a win."""
        return (ours.target - ours.roll) - (theirs.target - theirs.roll) or None

    def lead_in_words(self, ours: RollBreakdown, theirs: RollBreakdown) -> Words:
        """Return by how much an opposed test was won or lost."""
        return Words("by {margin}", margin=abs(self.lead(ours, theirs) or 0))

    def flag(self, made: RollBreakdown) -> Words:
        """Return a word for a roll that the table must not miss, such as a Critical."""
        return NOTHING

    def aside(self, made: RollBreakdown) -> Words:
        """Return what the small print adds about a roll."""
        return NOTHING


class EverydayEffects(Part):
    """What a character's states add to a `/test`, beyond their usual penalty. By default, nothing.

    `asked.stat` is what is tested, and `asked.opponent` the other side of an opposed test.
    The table reads all of it, so none of it may name a hidden source.
    """

    def modifiers(self, character: Character, asked: Check) -> tuple[AppliedModifier, ...]:
        """Return further modifiers to count. Each `reason` is a term, which cards translate."""
        return ()

    def reminders(self, character: Character, asked: Check) -> tuple[Reminder, ...]:
        """Return what may bear on the test, but that the bot cannot count because it sees no map."""
        return ()

    @staticmethod
    def remind(reminder: Reminder) -> Words:
        """Return one of its `reminders` in words."""
        return NOTHING
