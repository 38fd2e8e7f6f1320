"""2nd edition: Fear and Terror are WP tests, tracked for each source and retested every round."""

from fractions import Fraction
from typing import get_args

from bot.rules.base import Dice, Roll
from bot.rules.engine.odds import failing_every_test, rounds_to_pass, to_threshold, until_a_pass
from bot.rules.engine.spending import Elsewhere, Reroll
from bot.rules.interface import (
    Condition,
    Durations,
    Fortune,
    HouseChart,
    Insanity,
    Odds,
    Parry,
    Ratings,
    RollRules,
    RuleSet,
    Step,
)
from bot.rules.model import (
    AppliedModifier,
    Causes,
    Character,
    Creature,
    Encounter,
    FearOrTerror,
    PendingTest,
    Ref,
    RollBreakdown,
    ref,
)
from bot.rules.model.events import EffectCleared, EffectSet
from bot.rules.model.traits import level
from bot.rules.second_edition import events
from bot.rules.second_edition.events import Retested, SecondEditionEvent, Tested
from bot.rules.second_edition.everyday import SecondEveryday
from bot.rules.second_edition.moves import Cornered, OutOfSight
from bot.rules.second_edition.parts import (
    CONDITIONS,
    SecondCreatures,
    SecondExemptions,
    SecondGuide,
    SecondRolls,
    SecondRounds,
    SecondSheet,
)
from bot.rules.second_edition.state import (
    TERROR,
    FearState,
    State,
    behind_a_worse,
    gripping,
    put_in,
    state_of,
)
from bot.words import Words

_FAILURES: dict[Causes, State] = {"unsettling": "unsettled", "fear": "frightened", "terror": "terrified"}


class SecondEdition(RuleSet):
    key, title, stat = "2e", Words("2nd edition"), "WP"
    tell = staticmethod(events.tell)
    events = get_args(SecondEditionEvent)
    parts = (
        *(Insanity, SecondCreatures, SecondRolls, SecondRounds, SecondExemptions, SecondSheet, SecondGuide),
        *(SecondEveryday, OutOfSight(), Cornered(), Fortune(), Reroll(), Elsewhere()),
    )
    instead = {
        "approach": Words(
            "Under `2e`, approaching costs nothing. Use `/fear` to test, or `/ip add` for more points."
        ),
        "engage": Words(
            "Under `2e`, being engaged costs nothing. With nowhere to run, use `/effect cornered`."
        ),
        Parry: Words("The parry test belongs to the chart. Under `2e`, use `/test stat:WS`."),
        Ratings: Words("`2e` has no Fear Ratings. Leave `rating` out, and use `modifier` or `/terror`."),
        Durations: Words("Under `2e`, fear lasts until a test is passed at `/round`. Leave `rounds` out."),
        HouseChart: Words("`2e` has no chart. Switch with `/campaign settings rules:chart`."),
    }

    def pending_test(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        return PendingTest().holding(
            FearOrTerror("terror" if terror else SecondCreatures(self).called_for(creature))
        )

    def conditions(self) -> list[Condition]:
        return list(CONDITIONS.values())

    def states(self, character: Character) -> list[Condition]:
        by_state: dict[State, list[int | None]] = {}
        for met in gripping(character):
            by_state.setdefault(state_of(met), []).append(met.source)
        held = (CONDITIONS[state].but(sources=tuple(filter(None, ids))) for state, ids in by_state.items())
        worst_first = sorted(held, key=lambda condition: -condition.severity)
        return [*worst_first[:1], *map(behind_a_worse, worst_first[1:])]

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        working, causes = RollRules.of(self).for_fear(character, trial, roll), trial.of(FearOrTerror).causes
        held = (character.encounter(trial.source) or Encounter()).of(FearState)
        felt, ip = _felt(character, trial), 0
        state: State = "faced" if working.passed else _FAILURES[felt]
        if felt == "terror" and not working.passed:
            state = "helpless" if held.state == "helpless" else "terrified"
            ip = 0 if held.paid and self.settings.terror_ip == "once" else 1
        met = Encounter(source=trial.source).holding(
            FearState(state, causes, trial.modifier, held.paid or ip > 0)
        )
        event = (Retested if trial.retest else Tested)(
            ref(character),
            source,
            condition=CONDITIONS[state].name,
            ip=ip,
            eased_by="" if felt == causes else "fearless",
            working=working,
        )
        return Step(character.meeting(met), event, failed=not working.passed)

    def disguised_pass(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        held = (character.encounter(trial.source) or Encounter()).of(FearState)
        grip = held.but(state="faced", causes=trial.of(FearOrTerror).causes, modifier=trial.modifier)
        event = (Retested if trial.retest else Tested)(
            ref(character),
            source,
            condition=CONDITIONS["faced"].name,
            working=RollBreakdown(aids=(immunity,)),
        )
        return Step(character.meeting(Encounter(source=trial.source).holding(grip)), event)

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        """Correct whatever grips the character, or else their test against the latest source."""
        state = next(state for state, condition in CONDITIONS.items() if condition.name == name)
        present = {source.id for source in self.campaign.here.present}
        latest = [met for met in character.encounters if met.source in present][-1:]
        causes: Causes = "terror" if state in TERROR else "unsettling" if state == "unsettled" else "fear"
        changed = (
            Encounter(source=met.source).holding(met.of(FearState).but(state=state, causes=causes))
            for met in gripping(character) or latest or [Encounter()]
        )
        return Step(character.meeting(*changed), EffectSet(ref(character), condition=name))

    def cleared(self, character: Character, names: list[str]) -> Step:
        held = [met for met in gripping(character) if CONDITIONS[state_of(met)].name in names]
        return Step(put_in("faced", character, held), EffectCleared(ref(character), condition=names[0]))

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        working = RollRules.of(self).for_fear(character, trial)
        fails = failing_every_test(working, 1)
        passes, rounds = 1 - fails, rounds_to_pass(working)
        ip: Fraction | None
        felt = _felt(character, trial)
        failure = CONDITIONS[_FAILURES[felt]].name
        if felt != "terror":
            ip, threshold = Fraction(), Fraction()
        elif self.settings.terror_ip == "once":
            ip, threshold = fails, fails * (needed == 1)
        else:
            ip, threshold = rounds, failing_every_test(working, needed) if needed else Fraction()
        results = {name: chance for name, chance in (("Unshaken", passes), (failure, fails)) if chance}
        lines = (until_a_pass(rounds, ip), *to_threshold(threshold, needed))
        return Odds(results, ip, rounds, threshold, fails * (felt != "unsettling"), lines)


def _felt(character: Character, trial: PendingTest) -> Causes:
    return "fear" if level(character.traits, "fearless") else trial.of(FearOrTerror).causes
