"""Paul Beck's house rules for 1st edition: one roll on a chart."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from bot.rules.base import Dice, Roll
from bot.rules.chart import events
from bot.rules.chart.brief import brief_of
from bot.rules.chart.conduct import conduct_of
from bot.rules.chart.creatures import ChartCreatures, ChartRatings
from bot.rules.chart.events import ChartEvent, Faced, thrown
from bot.rules.chart.file import parse
from bot.rules.chart.moves import Approach, Engage, chart_of, must_flee, row_of
from bot.rules.chart.state import Closing, Effect, FearRating, Hold, effect_of, let_go, under
from bot.rules.chart.table import Row
from bot.rules.engine.odds import decimal, to_threshold
from bot.rules.interface import (
    Condition,
    Durations,
    Guide,
    HouseChart,
    Insanity,
    Odds,
    Parry,
    Ratings,
    RollRules,
    RoundRules,
    RuleSet,
    SheetFields,
    Step,
)
from bot.rules.model import (
    AppliedModifier,
    Campaign,
    Character,
    Creature,
    Encounter,
    PendingTest,
    Profile,
    Ref,
    RollBreakdown,
    ref,
)
from bot.rules.model.events import EffectCleared, EffectSet, Recovered
from bot.words import Term, Words

_MUST_FLEE = Words("Must flee at the first chance, after a failed Cool test.")


class ChartRolls(RollRules):
    def current(self, character: Character) -> Profile:
        return (
            row_of(chart_of(self.campaign), character).penalties.reduce(character.profile)
            if effect_of(character)
            else character.profile
        )


class ChartRounds(RoundRules):
    def count_down(self, character: Character) -> Step:
        effect = effect_of(character)
        if not effect:
            return Step(under(character, Effect()) if character.own else character)
        if effect.rounds_left > 1:
            return Step(character.holding(effect.but(rounds_left=effect.rounds_left - 1)))
        return Step(_calm(character), Recovered(ref(character), condition=effect.name))


class ChartSheet(SheetFields):
    def about_source(self, met: Encounter) -> list[Words]:
        paid = met.of(Closing)
        return [Words("approached")] * paid.approached + [Words("engaged")] * paid.engaged


class ChartGuide(Guide):
    help = player_help = (
        Words("**Approach** or `/approach` when a frightened character closes in."),
        Words("**Engaged** or `/engage` when it attacks them."),
    )

    @property
    def edition(self) -> Words:
        return Words("1st edition chart")


class ChartRules(RuleSet):
    key, stat = "chart", "CL"
    tell = staticmethod(events.tell)
    events = get_args(ChartEvent)
    parts = (
        *(Insanity, ChartCreatures, ChartRatings, ChartRolls, ChartRounds, ChartSheet, ChartGuide),
        *(Durations, HouseChart, Parry, Approach(), Engage()),
    )
    instead = {
        "out-of-sight": Words(
            "Under the chart, an effect lasts its rounds in sight or out of it. "
            "Use `/round` to count it down, or `/effect clear` to end it."
        ),
        "cornered": Words("The chart has no cornered state. Use `/engage` when the source catches someone."),
    }

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.chart = chart_of(campaign)
        self.title = Term(self.chart.name)

    def pending_test(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        return Ratings.of(self).corrected(PendingTest(), (creature.rating or 0) if rating is None else rating)

    def conditions(self) -> list[Condition]:
        return list(_conditions(self.chart.text).values())

    def states(self, character: Character) -> list[Condition]:
        effect, flees = character.of(Effect), must_flee(self.chart, character)
        if not (effect.name or flees):
            return []
        held = tuple(met.source for met in character.encounters if met.source and met.of(Hold).holds)
        state = _conditions(self.chart.text)[effect.name or self.chart.rows[0].name]
        state = state.but(rounds_left=effect.rounds_left or None, sources=held)
        return [state.but(orders=_MUST_FLEE, brief=None, conduct="runs") if flees else state]

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        """Test against a source, keeping the worse of the old effect and the new."""
        working, rating = RollRules.of(self).for_fear(character, trial, roll), trial.of(FearRating).rating
        rolled = self.chart.row_for(roll.total + rating - working.target)
        kept = self.chart.worse(rolled, self._row(character))
        # The kept row sets the duration, but the rolled row sets the insanity.
        duration = dice.roll(kept.rounds) if kept.rounds else None
        insanity = dice.roll(rolled.insanity)
        working = working.but(
            rating=rating,
            rolled="" if rolled is kept else rolled.name,
            duration=thrown(duration),
            insanity=thrown(insanity),
        )
        rounds = duration.total if duration else 0
        event = Faced(
            ref(character), source, row=kept.name, rounds=rounds, ip=insanity.total, working=working
        )
        after = under(character, Effect(kept.name, rounds) if rounds else Effect())
        met = Encounter(source=trial.source).holding(Hold(rounds > 0 and rolled is kept))
        return Step((let_go(after) if rolled is kept else after).meeting(met), event, failed=rounds > 0)

    def disguised_pass(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        row, rounds = self._row(character).name, character.of(Effect).rounds_left
        event = Faced(ref(character), source, row=row, rounds=rounds, working=RollBreakdown(aids=(immunity,)))
        return Step(character.meeting(Encounter(source=trial.source)), event, failed=rounds > 0)

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        row = self.chart.named(name)
        if not row.rounds:
            return Step(_calm(character), EffectSet(ref(character), condition=name))
        working = None
        if rounds is None:
            duration = dice.roll(row.rounds)
            rounds, working = duration.total, RollBreakdown(duration=thrown(duration))
        event = EffectSet(ref(character), condition=name, rounds=rounds, working=working)
        return Step(under(character, Effect(name, rounds)), event)

    def cleared(self, character: Character, names: list[str]) -> Step:
        return Step(_calm(character), EffectCleared(ref(character), condition=names[0]))

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        offset = trial.of(FearRating).rating - RollRules.of(self).for_fear(character, trial).target
        results: dict[str, Fraction] = {}
        ip = rounds = threshold = rout = Fraction()
        for name, faces in Counter(self.chart.row_for(face + offset).name for face in range(1, 101)).items():
            chance, rolled = Fraction(faces, 100), self.chart.named(name)
            kept = self.chart.worse(rolled, self._row(character))
            results[kept.name] = results.get(kept.name, 0) + chance
            ip += chance * rolled.insanity.mean
            rounds += chance * kept.rounds.mean if kept.rounds else 0
            rout += chance * kept.flees_or_freezes
            if needed:
                threshold += chance * rolled.insanity.chance_of_at_least(needed)
        expect = Words(
            "Expect {rounds} rounds and {points} Insanity Points at once",
            rounds=decimal(rounds),
            points=decimal(ip),
        )
        return Odds(results, ip, rounds, threshold, rout, (expect, *to_threshold(threshold, needed)))

    def _row(self, character: Character) -> Row:
        return row_of(self.chart, character)


def _calm(character: Character) -> Character:
    return under(let_go(character), Effect())


@lru_cache(maxsize=64)
def _conditions(chart_file: str) -> dict[str, Condition]:
    rows = parse(chart_file).rows
    return {
        row.name: Condition(
            row.name,
            rank / (len(rows) - 1),
            row.penalties.words,
            row.orders,
            small_print=row.penalties.small_print,
            conduct=conduct_of(row),
            brief=brief_of(row),
            small_penalties=row.penalties.small_print_in_brief,
        )
        for rank, row in enumerate(rows)
    }
