"""What a Fear Rating means under the chart, in the bestiary and on a card."""

from collections.abc import Iterable
from itertools import groupby

from bot.errors import Refusal
from bot.rules.chart.events import Faced
from bot.rules.chart.state import FearRating
from bot.rules.interface import CreatureRules, Ratings, Shelf
from bot.rules.model import Character, Creature, Event, Listing, PendingTest, Source
from bot.words import NOTHING, Term, Verbatim, Words


class ChartRatings(Ratings):
    def corrected(self, trial: PendingTest, rating: int) -> PendingTest:
        return trial.holding(FearRating(rating))


class ChartCreatures(CreatureRules):
    def restated(self, waiting: PendingTest, rating: int | None, terror: bool) -> PendingTest:
        return super().restated(waiting, rating, False)  # the chart has one test for both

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
