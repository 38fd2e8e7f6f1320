"""2nd edition's states, creatures, rolls, rounds, exemptions, sheet and help."""

from bot.rules.base import Roll
from bot.rules.interface import (
    Condition,
    Exemptions,
    FearOrTerrorCreatures,
    Fortune,
    Guide,
    RollRules,
    RoundRules,
    SheetFields,
    Step,
    Verdict,
)
from bot.rules.model import (
    Causes,
    Character,
    Encounter,
    FearOrTerror,
    PendingTest,
    Profile,
    Ref,
    RollBreakdown,
    ref,
)
from bot.rules.model.events import Recovered
from bot.rules.model.traits import level
from bot.rules.second_edition.state import (
    FearState,
    State,
    gripping,
    put_in,
    state_of,
)
from bot.words import Plural, Term, Words

CONDITIONS: dict[State, Condition] = {
    "faced": Condition("Unshaken", 0, orders=Words("Acts as usual.")),
    "unsettled": Condition(
        "Unsettled",
        0.25,
        Words("−10 Weapon Skill and Ballistic Skill"),
        Words("Acts as usual, but fights worse while it is in sight. Tests again next round."),
    ),
    "frightened": Condition(
        "Frightened",
        0.5,
        orders=Words("Loses the round: cannot move, fight or even dodge. Tests again next round."),
        conduct="freezes",
    ),
    "terrified": Condition(
        "Terrified",
        0.8,
        orders=Words("Must run flat out until it is out of sight. Tests again next round."),
        conduct="runs",
    ),
    "helpless": Condition(
        "Helpless", 1, orders=Words("Cowers with nowhere to run. Tests again next round."), conduct="cowers"
    ),
}
_FORTUNE = Words("**Reroll or spend a point** or `/fortune spend` rerolls a failed test, once.")
_UNSETTLED = {"WS": 10, "BS": 10}  # what it takes off, however many sources there are


class SecondCreatures(FearOrTerrorCreatures):
    def tested_for(self, met: Encounter) -> Causes:
        return met.of(FearState).causes


class SecondRolls(RollRules):
    def current(self, character: Character) -> Profile:
        if not any(state_of(met) == "unsettled" for met in character.encounters):
            return character.profile
        return {stat: max(score - _UNSETTLED.get(stat, 0), 0) for stat, score in character.profile.items()}

    def for_fear(self, character: Character, trial: PendingTest, roll: Roll | None = None) -> RollBreakdown:
        """Return the usual test, without a stout heart's bonus if it is only for Unsettling."""
        working = super().for_fear(character, trial, roll)
        return working.but(bonus=0) if trial.of(FearOrTerror).causes == "unsettling" else working

    def verdict(self, roll: int, target: int) -> Verdict:
        degrees = abs(target - roll) // 10  # each full ten points
        if roll <= target:
            return Verdict(True, Plural("{count} degree of success", "{count} degrees of success", degrees))
        return Verdict(False, Plural("{count} degree of failure", "{count} degrees of failure", degrees))


class SecondRounds(RoundRules):
    ends_with_source = True

    def retests(self, character: Character) -> list[PendingTest]:
        held = ((met.source, met.of(FearState)) for met in gripping(character))
        return [
            PendingTest(source=id, modifier=grip.modifier, retest=True).holding(FearOrTerror(grip.causes))
            for id, grip in held
        ]

    def needs(self, character: Character, trial: PendingTest) -> bool:
        return not trial.retest or state_of(character.encounter(trial.source) or Encounter()) != "faced"

    def lose_source(self, character: Character, source: Ref) -> Step:
        met = character.encounter(source.id)
        if not met or state_of(met) == "faced":
            return Step(character)
        event = Recovered(ref(character), source, condition=CONDITIONS[state_of(met)].name)
        return Step(put_in("faced", character, [met]), event)


class SecondExemptions(Exemptions):
    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        ignores = level(character.traits, "fearless") > 0 and trial.of(FearOrTerror).causes != "terror"
        return super().exemption(character, trial) or ("fearless" if ignores else None)

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        met = super().spared(character, trial)
        paid = (character.encounter(trial.source) or met).of(FearState).paid
        return met.holding(FearState(paid=True)) if paid and self.settings.terror_ip == "once" else met

    def after_immunity(self, met: Encounter) -> Encounter | None:
        return met.but(exempt=False, lapsed=True) if met.of(FearState).paid else None


class SecondSheet(SheetFields):
    def about_source(self, met: Encounter) -> list[Words]:
        if met.lapsed:
            return [Words("escaped")]
        return [] if state_of(met) == "faced" else [Term(CONDITIONS[state_of(met)].name)]

    def exported(self, character: Character) -> dict[str, object]:
        return {"fortune_points": Fortune().left(character)}


class SecondGuide(Guide):
    help = (
        Words(
            "`/source out-of-sight` when someone fleeing gets away, and `/effect cornered` when they cannot."
        ),
        _FORTUNE,
    )
    player_help = (_FORTUNE,)
