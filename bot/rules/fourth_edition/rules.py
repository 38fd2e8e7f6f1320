"""4th edition, as the rest of the product sees it."""

from typing import assert_never, get_args

from bot.rules.base import Dice, Roll
from bot.rules.engine import checks
from bot.rules.fourth_edition import conditions, corruption, fear, odds, sentences
from bot.rules.fourth_edition.conditions import AFRAID, BROKEN, FATIGUED, UNAFRAID
from bot.rules.fourth_edition.creatures import threat_of, traits_of
from bot.rules.fourth_edition.events import FourthEditionEvent
from bot.rules.fourth_edition.everyday import FourthEffects, FourthEveryday
from bot.rules.fourth_edition.moves import (
    Approach,
    Cornered,
    Disengage,
    Engage,
    Expose,
    OutOfSight,
    SetRecovery,
)
from bot.rules.fourth_edition.parts import (
    FourthDifficulty,
    FourthExemptions,
    FourthGuide,
    FourthRolls,
    FourthRounds,
    FourthSheet,
    FourthStacks,
)
from bot.rules.fourth_edition.pools import FORTUNE, RESILIENCE, RESOLVE
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology.follow_ups import Frighten, Rally
from bot.rules.fourth_edition.psychology.frenzy import EndFrenzy, Frenzy, enter_frenzy
from bot.rules.fourth_edition.psychology.moves import EndHatred, RecogniseFoe
from bot.rules.fourth_edition.psychology.states import FRENZY, GRUDGES
from bot.rules.fourth_edition.spends import SPENDS
from bot.rules.fourth_edition.state import SceneState, Test, fears, unafraid_of
from bot.rules.fourth_edition.strengths import FourthCreatures, FourthRatings
from bot.rules.fourth_edition.success import Throw, breakdown
from bot.rules.interface import (
    Condition,
    CreatureRules,
    Durations,
    Exposures,
    HouseChart,
    Insanity,
    Odds,
    Parry,
    RuleSet,
    Sizes,
    Stacks,
    Step,
)
from bot.rules.model import AppliedModifier, Character, Check, Creature, PendingTest, Ref, ref
from bot.rules.model.check import applied_modifiers
from bot.rules.model.events import EffectCleared
from bot.words import Words


class FourthEdition(RuleSet):
    key, title, stat = "4e", Words("4th edition"), "CL"
    tell = staticmethod(sentences.tell)
    events = get_args(FourthEditionEvent)
    parts = (
        *(corruption.Corruption, FourthCreatures, FourthRatings, FourthRolls, FourthRounds, FourthExemptions),
        *(FourthDifficulty, FourthStacks, FourthSheet, FourthGuide, Sizes, Exposures),
        *(FourthEveryday, FourthEffects),
        *(Approach(), Engage(), OutOfSight(), Cornered(), Disengage(), Expose()),
        *(SetRecovery(), Frenzy(), EndFrenzy(), RecogniseFoe(), EndHatred(), Rally(), Frighten()),
        *(FORTUNE, RESOLVE, RESILIENCE, *SPENDS),
    )
    instead = {
        Parry: Words("The parry test belongs to the chart. Under `4e`, use `/test stat:WS`."),
        Durations: Words("Under `4e`, Broken and Fatigued come in `stacks`. Leave `rounds` out."),
        Insanity: Words("Under `4e`, a horror corrupts. Use `/corruption` with an `exposure`."),
        HouseChart: Words("`4e` has no chart. Switch with `/campaign settings rules:chart`."),
    }

    def disguised_pass(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        return fear.disguised_pass(character, trial, source, Throw(aids=(immunity,)).breakdown)

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        return grudges.overriding(self.campaign, self._made(character, trial, source, roll, dice))

    def _made(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        test = trial.of(Test)
        throw = breakdown(character, test.stat, trial.modifier).but(
            test=roll, lucky=test.lucky, aids=applied_modifiers(trial)
        )
        match test.purpose:
            case "dread" if not grudges.untested(self.campaign, character, trial):
                return fear.face(character, trial, source, throw)
            case "dread" | "grudge":
                return grudges.test(self.campaign, character, trial, source, throw)
            case "frenzy":
                return enter_frenzy(character, throw)
            case "approach" | "engage":
                return fear.close_in(character, trial, source, throw)
            case "recovery":
                return fear.recover(character, throw)
            case "exposure":
                return corruption.expose(character, test, throw)
            case "mutation":
                return corruption.resist(character, throw, dice)
            case "plain":  # a `/test` that release 2 left open
                return checks.make(self, character, trial.holding(Check("plain", test.stat)), roll, dice)
        assert_never(test.purpose)

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        return odds.forecast(character, trial, grudges.untested(self.campaign, character, trial))

    def conditions(self) -> list[Condition]:
        states = [UNAFRAID, FATIGUED, *GRUDGES.values(), FRENZY, AFRAID, BROKEN]
        return sorted(states, key=lambda state: state.severity)

    def states(self, character: Character) -> list[Condition]:
        return conditions.states(character)

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        return Stacks.of(self).set_stacks(character, name, 1)

    def cleared(self, character: Character, names: list[str]) -> Step:
        for name in names:
            if name in (BROKEN.name, FATIGUED.name):
                character = Stacks.of(self).set_stacks(character, name, 0).character
            elif name == AFRAID.name:
                character = unafraid_of(character, fears(character))
            elif name == FRENZY.name:
                character = character.holding(character.of(SceneState).but(frenzied=False))
            elif kinds := [kind for kind, state in GRUDGES.items() if state.name == name]:
                character = grudges.without(character, kinds[0])
            else:
                character = character.holding(character.of(SceneState).but(immune_until=0))
        return Step(character, *(EffectCleared(ref(character), condition=name) for name in names))

    def pending_test(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        # Only a stored scene can hold a source that nobody has rated.
        rating = rating or (None if traits_of(creature).known else 1)
        return PendingTest().holding(threat_of(CreatureRules.of(self).rated(creature, rating, terror)))
