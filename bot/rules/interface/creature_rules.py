"""The part of a rule set that says what a source's strength means, in the bestiary and in a test."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import get_args

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.model.bestiary import Creature, Dread, Listing
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.event import Event
from bot.rules.model.nature import Exposure
from bot.rules.model.results import Shelf
from bot.rules.model.scene import Source
from bot.words import NOTHING, Term, Verbatim, Words


class Strengths(ABC):
    @abstractmethod
    def require(self, move: str) -> None: ...

    def trial(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        """The test that it calls for, given the command's `rating` and whether that was `/terror`."""
        return PendingTest()

    def corrected(self, trial: PendingTest, rating: int) -> PendingTest:
        return trial

    def restated(self, waiting: PendingTest, rating: int | None, terror: bool) -> PendingTest:
        """A waiting test, as `/fear` or `/terror` with a `roll` names it."""
        return waiting if rating is None else self.corrected(waiting, rating)

    def check_rating(self, rating: int) -> None:
        self.require("rating")

    def rated(self, creature: Creature, rating: int | None, terror: bool) -> Creature:
        """The creature as it comes into the scene."""
        creature = creature if rating is None else creature.but(rating=rating, estimate=False)
        return creature.but(causes="terror") if terror else creature

    def rerated(self, creature: Creature, trial: PendingTest, rating: int) -> Creature:
        """Return a source's creature with the rating that the GM gave in correcting this test."""
        return self.rated(creature, rating, False)

    def unrated(self, creature: Creature) -> Words | None:
        """Why it cannot be tested until the GM gives it a rating."""
        return None

    def listed(self, creature: Creature, listing: Listing) -> Creature:
        """What the listing leaves out stays as it was."""
        if listing.causes not in (None, *get_args(Dread)):
            raise Refusal("“{causes}” should be fear, terror, unsettling or neither.", causes=listing.causes)
        if listing.rating is not None:
            rating = limits.within(Words("A rating"), listing.rating, 0, limits.RATING)
            creature = creature.but(rating=rating, estimate=False)
        return creature.but(causes=listing.dread or creature.causes)

    def reservations(self, listings: list[tuple[Creature, Listing]]) -> list[Words]:
        """What these rules leave out or assume, when a file lists these creatures anew."""
        if any(one.fear or one.terror or one.size or one.corruption for _, one in listings):
            return [
                Words(
                    "Numbers for Fear and Terror, sizes and Corruption belong to 4th edition. "
                    "These rules take only whether a creature causes Fear or Terror, and any Fear Rating."
                )
            ]
        return []

    def saved(self, name: str, rating: int | None, terror: bool) -> Listing:
        """What goes into the bestiary when the GM rates something as it is tested."""
        return Listing(name, rating)

    def exposure_of(self, creature: Creature) -> Exposure:
        """For a rule set that takes `corruption`."""
        return "none"

    def hints(self, creature: Creature, terror: bool) -> list[Words]:
        """What the GM should know about testing against it."""
        return []

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        return NOTHING

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        """Its strength in the tests that these characters have just made, or are to make."""
        return NOTHING if source.unseen else self.strength(source.kind)

    def provenance(self, creature: Creature, events: Iterable[Event]) -> Words:
        """Small print, where the strength used in these tests is our estimate."""
        return NOTHING

    def raised(self, source: Source, characters: list[Character]) -> bool:
        """Whether these characters met it through `/terror`, as a latecomer then will."""
        return False

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        return [Shelf(Words("Built in"), [(NOTHING, creatures)])]

    def shelved(self, creature: Creature) -> Words:
        """What `/creature list` says of one of the campaign's own."""
        rating = (
            Words("unrated")
            if creature.rating is None
            else Words("Fear Rating {rating}", rating=Verbatim(f"{'≈' * creature.estimate}{creature.rating}"))
        )
        return Verbatim("**{}** · {}", rating, Words("causes {causes}", causes=Term(creature.causes)))

    @classmethod
    def entry(cls, creature: Creature) -> Words:
        """What history says of it, when the GM lists it."""
        if creature.rating is None:
            return Words("no rating, causes {causes}", causes=Term(creature.causes))
        return Words("rating {rating}, causes {causes}", rating=creature.rating, causes=Term(creature.causes))
