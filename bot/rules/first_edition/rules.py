"""1st edition's tests. Fear is tested again each round until it is passed, and Terror never is."""

from collections.abc import Iterable
from fractions import Fraction

from bot.rules.base import Dice, Roll
from bot.rules.base.dice import parse
from bot.rules.engine import odds
from bot.rules.first_edition.state import (
    FRIGHTENED,
    TERRIFIED,
    UNSHAKEN,
    Reaction,
    Tested,
    in_state,
    put_in,
    tell,
)
from bot.rules.interface import (
    Condition,
    Durations,
    FearOrTerrorCreatures,
    Guide,
    HouseChart,
    Insanity,
    Odds,
    Ratings,
    RollRules,
    RoundRules,
    RuleSet,
    Shelf,
    Step,
)
from bot.rules.model import (
    AppliedModifier,
    Causes,
    Character,
    Creature,
    Encounter,
    Event,
    FearOrTerror,
    PendingTest,
    Ref,
    RollBreakdown,
    ref,
)
from bot.rules.model.bestiary import is_as_built_in
from bot.rules.model.events import EffectCleared, EffectSet, Recovered
from bot.words import NOTHING, Words

_TERROR_COSTS = parse("D6")  # Insanity Points
_ESTIMATE = Words("What it causes is fearbot's estimate, taken from 2nd edition.")
_UNTIL_IT_GOES = Words("Terror lasts until its source is destroyed or leaves. Use `/source remove` then.")


class FirstCreatures(FearOrTerrorCreatures):
    def called_for(self, creature: Creature) -> Causes:
        return "terror" if creature.causes == "terror" else "fear"

    def tested_for(self, met: Encounter) -> Causes:
        return "terror" if met.of(Reaction).terror else "fear"

    def provenance(self, creature: Creature, events: Iterable[Event]) -> Words:
        return _ESTIMATE if is_as_built_in(creature) else NOTHING

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        return [shelf.but(footnote=_ESTIMATE) for shelf in super().shelves(creatures)]


class FirstRounds(RoundRules):
    ends_with_source = True

    def retests(self, character: Character) -> list[PendingTest]:
        frightened = in_state(character, FRIGHTENED.name)
        return [
            PendingTest(source=m.source, modifier=m.of(Reaction).modifier, retest=True) for m in frightened
        ]

    def lose_source(self, character: Character, source: Ref) -> Step:
        held = [
            met for met in in_state(character, FRIGHTENED.name, TERRIFIED.name) if met.source == source.id
        ]
        events = (Recovered(ref(character), source, condition=met.of(Reaction).state) for met in held)
        return Step(put_in(character, held, UNSHAKEN.name), *events)


class FirstGuide(Guide):
    help = (_UNTIL_IT_GOES,)

    @property
    def edition(self) -> Words:
        return Words("1st edition by the book")


class FirstEdition(RuleSet):
    key, title, stat = "1e", Words("1st edition"), "CL"
    events, tell = (Tested,), staticmethod(tell)
    parts = (Insanity, FirstCreatures, FirstRounds, FirstGuide)
    instead = {
        "out-of-sight": _UNTIL_IT_GOES,
        Ratings: Words("`1e` has no Fear Ratings. Leave `rating` out, and use `modifier` or `/terror`."),
        Durations: Words("Under `1e`, states do not last a number of rounds. Leave `rounds` out."),
        HouseChart: Words("`1e` has no chart. Switch with `/campaign settings rules:chart`."),
    }

    def pending_test(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        return PendingTest().holding(
            FearOrTerror("terror" if terror or creature.causes == "terror" else "fear")
        )

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        working = RollRules.of(self).for_fear(character, trial, roll)
        state = UNSHAKEN if working.passed else _failure(trial)
        cost = dice.roll(_TERROR_COSTS) if state is TERRIFIED else None
        return _result(character, trial, source, state, working.but(insanity=cost))

    def disguised_pass(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        return _result(character, trial, source, UNSHAKEN, RollBreakdown(aids=(immunity,)))

    def conditions(self) -> list[Condition]:
        return [UNSHAKEN, FRIGHTENED, TERRIFIED]

    def states(self, character: Character) -> list[Condition]:
        found = [
            state.but(sources=tuple(met.source for met in held if met.source))
            for state in (TERRIFIED, FRIGHTENED)
            if (held := in_state(character, state.name))
        ]
        # Someone who cannot defend may not parry either.
        return [*found[:1], *(state.but(orders=NOTHING) for state in found[1:])]

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        """Correct whatever holds the character, or else their test against the latest source."""
        present = {source.id for source in self.campaign.here.present}
        latest = [met.but(exempt=False) for met in character.encounters if met.source in present][-1:]
        meant = in_state(character, FRIGHTENED.name, TERRIFIED.name) or latest or [Encounter()]
        return Step(put_in(character, meant, name), EffectSet(ref(character), condition=name))

    def cleared(self, character: Character, names: list[str]) -> Step:
        events = (EffectCleared(ref(character), condition=name) for name in names)
        return Step(put_in(character, in_state(character, *names), UNSHAKEN.name), *events)

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        working, failure = RollRules.of(self).for_fear(character, trial), _failure(trial)
        fails = odds.failing_every_test(working, 1)
        results = {
            state.name: chance for state, chance in ((UNSHAKEN, 1 - fails), (failure, fails)) if chance
        }
        if failure is FRIGHTENED:
            rounds = odds.rounds_to_pass(working)
            return Odds(results, rounds=rounds, rout=fails, lines=(odds.until_a_pass(rounds, Fraction()),))
        points = fails * _TERROR_COSTS.mean
        due = fails * _TERROR_COSTS.chance_of_at_least(needed) if needed else Fraction()
        expect = Words("Expect {points} Insanity Points, and no second test", points=odds.decimal(points))
        return Odds(results, points, None, due, fails, (expect, *odds.to_threshold(due, needed)))


def _failure(trial: PendingTest) -> Condition:
    return TERRIFIED if trial.of(FearOrTerror).causes == "terror" else FRIGHTENED


def _result(
    character: Character, trial: PendingTest, source: Ref | None, state: Condition, working: RollBreakdown
) -> Step:
    reaction = Reaction(state.name, _failure(trial) is TERRIFIED, trial.modifier)
    points = working.insanity.total if working.insanity else 0
    event = Tested(ref(character), source, state=state.name, again=trial.retest, ip=points, working=working)
    return Step(
        character.meeting(Encounter(source=trial.source).holding(reaction)),
        event,
        failed=state is not UNSHAKEN,
    )
