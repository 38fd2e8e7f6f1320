"""Paul Beck's house rules for 1st edition: one roll on a chart."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import get_args

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.base.dice import Dice, Roll
from bot.rules.chart import events
from bot.rules.chart.conduct import conduct_of
from bot.rules.chart.events import ChartEvent, Faced, thrown
from bot.rules.chart.file import parse
from bot.rules.chart.moves import Approach, Engage, chart_of, must_flee, row_of
from bot.rules.chart.state import Closing, Effect, FearRating, Hold, effect_of, let_go, under
from bot.rules.chart.table import Row
from bot.rules.engine.odds import decimal, to_threshold
from bot.rules.interface.rule_set import RuleSet
from bot.rules.model.bestiary import Creature, Listing
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.event import Event, Ref, ref
from bot.rules.model.events import EffectSet, Recovered
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.profile import Profile
from bot.rules.model.results import Condition, Odds, Shelf
from bot.rules.model.roll_breakdown import RollBreakdown
from bot.rules.model.scene import Source
from bot.rules.model.step import Step
from bot.words import NOTHING, Term, Verbatim, Words

_MUST_FLEE = Words("Must flee at the first chance, after a failed Cool test.")


class ChartRules(RuleSet):
    key, stat = "chart", "CL"
    tell = staticmethod(events.tell)
    events = get_args(ChartEvent)
    moves = (Approach(), Engage())
    takes = frozenset({"rating", "rounds", "parry", "chart", "horror"})
    lacks = {
        "out-of-sight": Words(
            "Under the chart, an effect lasts its rounds in sight or out of it. "
            "Use `/round` to count it down, or `/effect clear` to end it."
        ),
        "cornered": Words("The chart has no cornered state. Use `/engage` when the source catches someone."),
    }
    help = player_help = (
        Words("**Approach** or `/approach` when a frightened character closes in."),
        Words("**Engaged** or `/engage` when it attacks them."),
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.chart = chart_of(campaign)
        self.title = Term(self.chart.name)

    @property
    def edition(self) -> Words:
        return Words("1st edition chart")

    def trial(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        return self.corrected(PendingTest(), (creature.rating or 0) if rating is None else rating)

    def corrected(self, trial: PendingTest, rating: int) -> PendingTest:
        return trial.holding(FearRating(rating))

    def check_rating(self, rating: int) -> None:
        limits.within(Words("A rating"), rating, 0, limits.RATING)

    def unrated(self, creature: Creature) -> Words | None:
        return (
            Words("“{name}” has no Fear Rating yet.", name=Term(creature.name))
            if creature.rating is None
            else None
        )

    def listed(self, creature: Creature, listing: Listing) -> Creature:
        creature = super().listed(creature, listing)
        if creature.rating is None and listing.is_blank:
            raise Refusal(
                "{name} needs a `rating`: a bear is 20, a dragon 100 and a Bloodthirster 250.",
                name=Term(creature.name),
            )
        return creature

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        rating = creature.rating
        if rating is None:
            return Words("no rating") if brief else NOTHING
        if brief:
            return Words("about {rating}", rating=rating) if creature.estimate else Verbatim(str(rating))
        return Words("Fear Rating {rating}", rating=rating)

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        used = next((e.working.rating for e in events if isinstance(e, Faced) and e.working), source.rating)
        return self.strength(source.kind if used == source.rating else self.rated(source.kind, used, False))

    def provenance(self, creature: Creature, events: Iterable[Event]) -> Words:
        used = (e.working.rating for e in events if isinstance(e, Faced) and e.working)
        if not creature.estimate or next(used, creature.rating) != creature.rating:
            return NOTHING
        return Words("This Fear Rating is fearbot's own estimate.")

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        alike = groupby(
            sorted((c for c in creatures if c.rating is not None), key=lambda c: (c.rating, c.estimate)),
            lambda c: (c.rating, c.estimate),
        )
        groups = [(Verbatim(f"{'≈' * estimate}{rating}"), list(group)) for (rating, estimate), group in alike]
        footnote = Words("≈ marks fearbot's estimate, scaled to Paul Beck's bear, dragon and Bloodthirster.")
        unrated = [creature for creature in creatures if creature.rating is None]
        return [
            Shelf(
                Words("By Fear Rating"), [*groups, *[(Words("unrated"), unrated)] * bool(unrated)], footnote
            )
        ]

    def conditions(self) -> list[Condition]:
        return list(_conditions(self.chart.text).values())

    def condition(self, character: Character) -> Condition | None:
        effect, flees = character.of(Effect), must_flee(self.chart, character)
        if not (effect.name or flees):
            return None
        held = tuple(met.source for met in character.encounters if met.source and met.of(Hold).holds)
        state = _conditions(self.chart.text)[effect.name or self.chart.rows[0].name]
        state = state.but(rounds_left=effect.rounds_left or None, sources=held)
        return state.but(orders=_MUST_FLEE, conduct="runs") if flees else state

    def standing(self, met: Encounter) -> list[Words]:
        paid = met.of(Closing)
        return [Words("approached")] * paid.approached + [Words("engaged")] * paid.engaged

    def current(self, character: Character) -> Profile:
        return (
            self._row(character).penalties.reduce(character.profile)
            if effect_of(character)
            else character.profile
        )

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        """Test against a source, keeping the worse of the old effect and the new."""
        working, rating = self.fear_working(character, trial, roll), trial.of(FearRating).rating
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

    def unmoved(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        row, rounds = self._row(character).name, character.of(Effect).rounds_left
        event = Faced(ref(character), source, row=row, rounds=rounds, working=RollBreakdown(aids=(immunity,)))
        return Step(character.meeting(Encounter(source=trial.source)), event, failed=rounds > 0)

    def count_down(self, character: Character) -> Step:
        effect = effect_of(character)
        if not effect:
            return Step(under(character, Effect()) if character.own else character)
        if effect.rounds_left > 1:
            return Step(character.holding(effect.but(rounds_left=effect.rounds_left - 1)))
        return Step(self.calm(character), Recovered(ref(character), condition=effect.name))

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        row = self.chart.named(name)
        if not row.rounds:
            return Step(self.calm(character), EffectSet(ref(character), condition=name))
        working = None
        if rounds is None:
            duration = dice.roll(row.rounds)
            rounds, working = duration.total, RollBreakdown(duration=thrown(duration))
        event = EffectSet(ref(character), condition=name, rounds=rounds, working=working)
        return Step(under(character, Effect(name, rounds)), event)

    def calm(self, character: Character) -> Character:
        return under(let_go(character), Effect())

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        offset = trial.of(FearRating).rating - self.fear_working(character, trial).target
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
        )
        for rank, row in enumerate(rows)
    }
