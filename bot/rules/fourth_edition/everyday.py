"""4th edition's everyday tests: Success Levels, doubles, and what Broken and Fear do to them."""

from bot.rules.fourth_edition import broken
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology.grudges import FELLOWSHIP_PENALTY
from bot.rules.fourth_edition.psychology.states import GRUDGES
from bot.rules.fourth_edition.psychology.threats import level_against
from bot.rules.fourth_edition.state import Grudge, GrudgeKind, Threat, fears, is_immune
from bot.rules.interface import EverydayEffects, EverydayRules
from bot.rules.interface.success_levels import levels_of
from bot.rules.model import AppliedModifier, Character, Check, PendingTest, Reminder, RollBreakdown
from bot.rules.text import skills
from bot.rules.text.skills import group_of
from bot.words import NOTHING, Term, Words, joined, signed

_FOR_RUNNING_AND_HIDING = ("Athletics", "Stealth")
_WEAPONS_AND_SPELLS = ("WS", "BS", "Melee", "Ranged", "Channelling", "Language (Magick)")
_SCORES = {"CL": "WP", "End": "T"}  # the skills that a profile holds, and their characteristics


class FourthEveryday(EverydayRules):
    basic, advanced, skills_rise = skills.BASIC_4E, skills.ADVANCED_4E, True
    opposed_by = {
        **dict.fromkeys(("Bribery", "Charm", "Intimidate", "Intuition", "Leadership"), "CL"),
        **dict.fromkeys(("Sleight of Hand", "Stealth"), "Perception"),
        "Perception": "Stealth",
    }

    def characteristic(self, stat: str) -> str | None:
        return _SCORES.get(stat) or super().characteristic(stat)

    def working(self, character: Character, trial: PendingTest) -> RollBreakdown:
        if group_of(trial.of(Check).stat) not in _FOR_RUNNING_AND_HIDING:
            return super().working(character, trial)
        penalty = broken.cost(0, broken.stacks(character)[1])
        return (
            super().working(character, trial).but(penalty=penalty, penalty_for="Fatigued" if penalty else "")
        )

    def margin(self, made: RollBreakdown) -> Words:
        return Words("{levels} SL", levels=levels_of(made.levels, made.passed))

    standing = margin

    def lead(self, ours: RollBreakdown, theirs: RollBreakdown) -> int | None:
        if _won_by_resilience(ours, theirs):
            return 1
        if ours.levels != theirs.levels:
            return ours.levels - theirs.levels
        return None if ours.score == theirs.score else 0 if ours.score > theirs.score else -1

    def lead_in_words(self, ours: RollBreakdown, theirs: RollBreakdown) -> Words:
        if _won_by_resilience(ours, theirs):
            return joined(" · ", [Words("by {levels} SL", levels=1), Words("Resilience")])
        if ours.levels == theirs.levels:
            return Words("level on SL, so the higher skill wins")
        return Words("by {levels} SL", levels=abs(ours.levels - theirs.levels))

    def flag(self, made: RollBreakdown) -> Words:
        if _is_double(made) and (
            made.stat in _WEAPONS_AND_SPELLS or group_of(made.stat) in _WEAPONS_AND_SPELLS
        ):
            return Words("Critical") if made.passed else Words("Fumble")
        return NOTHING

    def aside(self, made: RollBreakdown) -> Words:
        return Words("a double") if _is_double(made) and not self.flag(made) else NOTHING


def _won_by_resilience(ours: RollBreakdown, theirs: RollBreakdown) -> bool:
    """Return whether only Resilience wins the test. It does not outlast a GM's reroll of its 01."""
    return ours.sure and ours.roll == 1 and ours.levels <= theirs.levels


def _is_double(made: RollBreakdown) -> bool:
    return made.roll % 11 == 0 or made.roll == 100


class FourthEffects(EverydayEffects):
    def modifiers(self, character: Character, asked: Check) -> tuple[AppliedModifier, ...]:
        """Return the penalty of a grudge that is in check, where the other side is its foe."""
        foe = Threat(creature=asked.opponent.who.npc or asked.opponent.who.name) if asked.opponent else None
        kinds = {
            kind
            for kind, _ in self._in_check(character, asked)
            if foe and level_against(character, kind, foe)
        }
        return tuple(AppliedModifier(GRUDGES[kind].name, FELLOWSHIP_PENALTY[kind]) for kind in sorted(kinds))

    def reminders(self, character: Character, asked: Check) -> tuple[Reminder, ...]:
        """Return the one that matters most, so that the card stays short."""
        feared = [] if is_immune(character) else [met.source for met in fears(character)]
        if feared:
            return (Reminder("afraid", self._name(feared[0]) if not feared[1:] else ""),)
        for met in grudges.gripping(character):
            if met.of(Grudge).kind != "prejudice":
                return (Reminder("attacking", self._name(met.source)),)
        uncounted = () if self.modifiers(character, asked) else self._in_check(character, asked)
        return tuple(Reminder(kind, self._name(source)) for kind, source in uncounted)[:1]

    def _in_check(self, character: Character, asked: Check) -> list[tuple[GrudgeKind, int | None]]:
        """Return the grudges that may bear on this test, each with its source."""
        if is_immune(character) or EverydayRules.of(self.rules).characteristic(asked.stat) != "Fel":
            return []
        held = ((met.of(Grudge), met.source) for met in grudges.stirred(character))
        return [(grudge.kind, source) for grudge, source in held if grudge.kind and grudge.state == "checked"]

    def _name(self, source: int | None) -> str:
        named = self.campaign.source_ref(source)
        return named.name if named and named.id not in self.campaign.secrets else ""

    @staticmethod
    def remind(reminder: Reminder) -> Words:
        source = Term(reminder.about)
        if reminder.kind == "attacking":
            return Words("+1 SL if this attacks {source}.", source=source)
        if reminder.kind in FELLOWSHIP_PENALTY:
            penalty = signed(FELLOWSHIP_PENALTY[reminder.kind])
            return Words("{penalty} if this is with {source}.", penalty=penalty, source=source)
        if reminder.about:
            return Words("Afraid: −1 SL if this is against {source}.", source=source)
        return Words("Afraid: −1 SL if this is against what they fear.")
