"""4th edition, as the rest of the product sees it."""

from collections.abc import Mapping
from typing import assert_never, get_args

from bot.errors import Refusal
from bot.rules.base.dice import Dice, Roll
from bot.rules.fourth_edition import broken, conditions, corruption, fear, odds, sentences, sheet_fields
from bot.rules.fourth_edition.conditions import AFRAID, BROKEN, FATIGUED, UNAFRAID
from bot.rules.fourth_edition.creatures import felt, size_of
from bot.rules.fourth_edition.events import FourthEditionEvent, ImmunityEnded, Placed, StacksSet, Tried
from bot.rules.fourth_edition.moves import Approach, Cornered, Disengage, Engage, Expose, OutOfSight
from bot.rules.fourth_edition.pools import FORTUNE, RESILIENCE, RESOLVE
from bot.rules.fourth_edition.spends import SPENDS
from bot.rules.fourth_edition.state import (
    Fear,
    Nature,
    SceneState,
    Test,
    Threat,
    fears,
    fears_now,
    is_immune,
    purpose_of,
    unafraid_of,
)
from bot.rules.fourth_edition.strengths import SizedStrengths
from bot.rules.fourth_edition.success import DIFFICULTIES, Throw, against, margin
from bot.rules.interface.rule_set import TestOfNerve
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.check import applied_modifiers
from bot.rules.model.event import Ref, ref
from bot.rules.model.events import EffectCleared, Recovered
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.nature import SPECIES, species_named
from bot.rules.model.profile import Profile, is_small
from bot.rules.model.questions import Question
from bot.rules.model.results import Condition, Odds, Verdict
from bot.rules.model.sheet_values import Sheet
from bot.rules.model.step import Step
from bot.rules.text.score_names import full_name
from bot.words import Term, Words

_RESOLUTE, _TOO_SMALL = Term("immune for now"), str(Term("unafraid"))
_TEST_NAMES = {
    "approach": Words("moving closer"),
    "engage": Words("standing firm"),
    "recovery": Words("recovery"),
    "exposure": Words("exposure"),
    "mutation": Words("mutation"),
}


class FourthEdition(SizedStrengths):
    key, title, stat = "4e", Words("4th edition"), "CL"
    scale = key
    tell = staticmethod(sentences.tell)
    events = get_args(FourthEditionEvent)
    lasting = corruption.Corruption
    moves = (Approach(), Engage(), OutOfSight(), Cornered(), Disengage(), Expose())
    pools = (FORTUNE, RESOLVE, RESILIENCE)
    spends = SPENDS
    difficulties = DIFFICULTIES
    takes = frozenset({"rating", "stacks", "size", "round-modifier", "corruption"})
    lacks = {
        "parry": Words("The parry test belongs to the chart. Under `4e`, use `/test stat:WS`."),
        "rounds": Words("Under `4e`, Broken and Fatigued come in `stacks`. Leave `rounds` out."),
        "horror": Words("Under `4e`, a horror corrupts. Use `/corruption` with an `exposure`."),
        "chart": Words("`4e` has no chart. Switch with `/campaign settings rules:chart`."),
    }
    ends_with_source, columns, telltale = True, (), frozenset({_TOO_SMALL})
    help = (
        Words("`/approach` when someone afraid moves closer, and `/engage` when the source does."),
        Words("`/corruption` tests an exposure."),
    )
    player_help = (
        Words("`/approach` to move closer to what you fear."),
        Words("`/fortune spend` rerolls a failed test, and `/resolve spend` shakes off Fear or Broken."),
    )
    asks_rating = Question(
        "rating", Words("Its Fear or Terror, from 1 to 10"), Words("Troll 1, zombie 2, wraith 3")
    )
    asks = (
        Question.for_score("CL"),
        Question("species", Words("Species"), required=False, choices=SPECIES),
        Question.for_score("WP", required=False),
        Question.for_score("T", required=False),
    )

    def newcomer(self, name: str, answers: Mapping[str, str]) -> Sheet:
        species = species_named(answers["species"]) if "species" in answers else None
        return super().newcomer(name, answers).but(species=species)

    # Tests.

    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        if purpose_of(trial) != "dread":
            return None
        if trait := super().exemption(character, trial):
            return trait
        if not felt(trial.of(Threat), size_of(character))[1]:
            return _TOO_SMALL
        return str(_RESOLUTE) if is_immune(character) else None

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        """What is met while Resolve holds it off begins as Fear afterwards. A Fear under way is paused."""
        if self.exemption(character, trial) == _RESOLUTE:
            return Encounter(source=trial.source).holding(fear.met_by(character, trial))
        held = (met.of(Fear).but(running=False) for met in fears(character) if met.source == trial.source)
        return super().spared(character, trial).holding(*held)

    def unspared(self, met: Encounter) -> Encounter | None:
        paused = met.of(Fear)
        return met.but(exempt=False).holding(paused.but(running=True)) if paused.rating else None

    def test_of_nerve(self, trial: PendingTest) -> TestOfNerve | None:
        if purpose_of(trial) in ("dread", "approach", "engage"):
            return "fear"
        return "recovery" if purpose_of(trial) == "recovery" else None

    def unmoved(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        return fear.disguised_pass(character, trial, source, Throw(aids=(immunity,)))

    def needs(self, character: Character, trial: PendingTest) -> bool:
        if purpose_of(trial) == "recovery":
            return fear.may_recover(character)
        if purpose_of(trial) == "approach" and character.of(SceneState).broken:
            return False
        if trial.retest or purpose_of(trial) in ("approach", "engage"):
            return fears_now(character, trial.source)
        return purpose_of(trial) != "mutation" or self.track.is_due(character)

    def revived(self, character: Character, trial: PendingTest) -> list[PendingTest]:
        return fear.second_recovery(character, trial)

    def comes_before(self, waiting: PendingTest, trial: PendingTest) -> bool:
        return purpose_of(waiting) == "recovery" and trial.retest and purpose_of(trial) == "dread"

    def test_name(self, trial: PendingTest) -> Words:
        test = trial.of(Test)
        if trial.of(Threat).unnerved:
            return Words("{source} after Fearless", source=super().test_name(trial))
        if test.purpose == "plain":
            return full_name(test.stat)
        return _TEST_NAMES.get(test.purpose) or super().test_name(trial)

    def afresh(self, trial: PendingTest) -> PendingTest:
        return trial.holding(trial.of(Test).but(lucky=False))

    def plain(self, stat: str) -> PendingTest:
        return PendingTest().holding(Test("plain", stat))

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        test = trial.of(Test)
        throw = against(character, test.stat, trial.modifier).but(
            roll=roll.total, typed=roll.typed, lucky=test.lucky, aids=applied_modifiers(trial)
        )
        match test.purpose:
            case "dread":
                return fear.face(character, trial, source, throw)
            case "approach" | "engage":
                return fear.close_in(character, trial, source, throw)
            case "recovery":
                return fear.recover(character, throw)
            case "exposure":
                return corruption.expose(character, test, throw)
            case "mutation":
                return corruption.resist(character, throw, dice)
            case "plain":
                return Step(character, Tried(ref(character), throw=throw), failed=not throw.passed)
        assert_never(test.purpose)

    def verdict(self, roll: int, target: int) -> Verdict:
        throw = Throw(score=target, roll=roll)
        return Verdict(throw.passed, margin(throw))

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        return odds.forecast(character, trial)

    def current(self, character: Character) -> Profile:
        base, penalty = character.profile, broken.penalty(character)
        return {stat: score if is_small(stat, base) else score - penalty for stat, score in base.items()}

    # The states that they leave.

    def conditions(self) -> list[Condition]:
        return [UNAFRAID, FATIGUED, AFRAID, BROKEN]

    def condition(self, character: Character) -> Condition | None:
        return next(iter(self.states(character)), None)

    def states(self, character: Character) -> list[Condition]:
        return conditions.states(character)

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        return self.set_stacks(character, name, 1)

    def set_stacks(self, character: Character, name: str, stacks: int) -> Step:
        if name not in (BROKEN.name, FATIGUED.name):
            raise Refusal("Only Broken and Fatigued are set by hand. Use `/fear`, or `/effect clear`.")
        before = broken.stacks(character)
        after = (stacks, before[1]) if name == BROKEN.name else (before[0], stacks)
        return Step(
            broken.with_stacks(character, *after), StacksSet(ref(character), condition=name, stacks=stacks)
        )

    def calm(self, character: Character) -> Character:
        return self.cleared(character, [state.name for state in self.states(character)]).character

    def cleared(self, character: Character, names: list[str]) -> Step:
        for name in names:
            if name in (BROKEN.name, FATIGUED.name):
                character = self.set_stacks(character, name, 0).character
            elif name == AFRAID.name:
                character = unafraid_of(character, fears(character))
            else:
                character = character.holding(character.of(SceneState).but(immune_until=0))
        return Step(character, *(EffectCleared(ref(character), condition=name) for name in names))

    # Time passing.

    def count_down(self, character: Character) -> Step:
        character = fear.in_a_new_round(character)
        nerve, step = character.of(SceneState), Step(character)
        if 0 < nerve.immune_until < self.campaign.here.round:
            nerve = nerve.but(immune_until=0)
            step = Step(character.holding(nerve), ImmunityEnded(ref(character)))
        if not nerve.hiding:
            return step
        hid = fear.rally(character.holding(nerve.but(hiding=False)), broken.BY_HIDING, "hiding")
        return Step(hid.character, *step.events, *hid.events)

    def retests(self, character: Character) -> list[PendingTest]:
        return fear.retests(character)

    def at_difficulty(self, retest: PendingTest, modifier: int) -> PendingTest:
        return retest.but(modifier=modifier) if purpose_of(retest) == "recovery" else retest

    def lose_source(self, character: Character, source: Ref) -> Step:
        step, nerve = Step(character), character.of(SceneState)
        if held := [met for met in fears(character) if met.source == source.id]:
            ended = Recovered(ref(character), source, condition=str(Term("Fear")))
            step = Step(unafraid_of(character, held), ended)
        if not nerve.engaged or self.campaign.here.present:
            return step
        free = step.character.holding(nerve.but(engaged=False))
        return Step(free, *step.events, Placed(ref(character), how="free"))

    def end_scene(self, character: Character) -> Step:
        stacks = character.of(SceneState).broken
        return fear.rally(character, stacks, "scene") if stacks else Step(character)

    # Sheets and exports.

    def filled(self, character: Character, sheet: Sheet) -> Step:
        return sheet_fields.filled(character, sheet)

    def particulars(self, character: Character) -> dict[str, str | int | None]:
        return sheet_fields.particulars(character)

    def about(self, character: Character) -> list[Words]:
        nature = character.of(Nature)
        return [
            *(Term(word) for word in (nature.species, nature.size) if word),
            *super().about(character),
            *self.track.verdicts(character),
        ]

    def exported(self, character: Character) -> dict[str, object]:
        return sheet_fields.exported(self.campaign, character)

    def imported(self, character: Character, keys: Mapping[str, object]) -> Character:
        return sheet_fields.imported(self.campaign, character, keys)
