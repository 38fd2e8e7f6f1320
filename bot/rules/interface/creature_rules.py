"""The part of a rule set that says what a source's strength means, in the bestiary and in a test."""

from collections.abc import Iterable
from typing import ClassVar, get_args

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.interface.options import Ratings
from bot.rules.interface.results import Shelf
from bot.rules.interface.rule_set import Part
from bot.rules.model import Character, Creature, Dread, Event, Exposure, Listing, PendingTest, Source
from bot.words import NOTHING, Term, Verbatim, Words


class CreatureRules(Part):
    """By default, cards say nothing of a creature's strength."""

    columns: ClassVar[tuple[str, ...]] = ("rating", "estimate")  # the fields of a creature that a test shows

    def restated(self, waiting: PendingTest, rating: int | None, terror: bool) -> PendingTest:
        """Return a waiting test as `/fear` or `/terror` with a `roll` names it."""
        source = self.campaign.here.sources.get(waiting.source or 0)
        if terror and source and not waiting.retest:
            return waiting.holding(*self.rules.pending_test(source.kind, rating, terror).own)
        return waiting if rating is None else Ratings.of(self.rules).corrected(waiting, rating)

    def revealed(self, known: Creature, creature: Creature) -> Creature:
        """Return what the table knew of a creature, with all that a test under these rules shows of it."""
        ours = (self.rules.key, "common")
        kept = tuple(value for value in known.own if value.rules not in ours)
        columns = {name: getattr(creature, name) for name in ("name", *self.columns)}
        return known.but(**columns, own=kept).holding(
            *(value for value in creature.own if value.rules in ours)
        )

    def rated(self, creature: Creature, rating: int | None, terror: bool) -> Creature:
        """Return the creature as it comes into the scene."""
        creature = creature if rating is None else creature.but(rating=rating, estimate=False)
        return creature.but(causes="terror") if terror else creature

    def rerated(self, creature: Creature, trial: PendingTest, rating: int) -> Creature:
        """Return a source's creature with the rating that the GM gave in correcting this test."""
        return self.rated(creature, rating, False)

    def from_sheets(self, text: str, listed: Creature | None) -> Creature | None:
        """Return a source that the characters' own traits make of this name. `listed` is the bestiary's."""
        return None

    def unrated(self, creature: Creature) -> Words | None:
        """Return why the creature cannot be tested until the GM rates it, or None if it can."""
        return None

    def listed(self, creature: Creature, listing: Listing) -> Creature:
        """Return the creature as a command or file lists it. What that leaves out stays as it was."""
        if listing.causes not in (None, *get_args(Dread)):
            raise Refusal("“{causes}” should be fear, terror, unsettling or neither.", causes=listing.causes)
        if listing.rating is not None:
            rating = limits.within(Words("A rating"), listing.rating, 0, limits.RATING)
            creature = creature.but(rating=rating, estimate=False)
        return creature.but(causes=listing.dread or creature.causes)

    def reservations(self, listings: list[tuple[Creature, Listing]]) -> list[Words]:
        """Return remarks on what these rules leave out of a file, or assume."""
        if any(one.fear or one.terror or one.size or one.corruption for _, one in listings):
            return [
                Words(
                    "Numbers for Fear and Terror, sizes and Corruption belong to 4th edition. "
                    "These rules take only whether a creature causes Fear or Terror, and any Fear Rating."
                )
            ]
        return []

    def saved(self, name: str, rating: int | None, terror: bool) -> Listing:
        """Return what goes into the bestiary when the GM rates something as it is tested."""
        return Listing(name, rating)

    def exposure_of(self, creature: Creature) -> Exposure:
        """Return how corrupting the creature is."""
        return "none"

    def hints(self, creature: Creature, terror: bool) -> list[Words]:
        """Return what the GM should know about testing against the creature."""
        return []

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        """Return how frightening the creature is. `brief` is for a suggestion in a list."""
        return NOTHING

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        """Return the source's strength in the tests that these characters have made, or are to make."""
        return NOTHING if source.unseen else self.strength(source.kind)

    def provenance(self, creature: Creature, events: Iterable[Event]) -> Words:
        """Return small print, where the strength used in these tests is our estimate."""
        return NOTHING

    def met_as_terror(self, source: Source, characters: list[Character]) -> bool:
        """Return whether these characters met it through `/terror`, as a latecomer then will."""
        return False

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        """Return the built-in creatures under the headings of `/creature list`."""
        return [Shelf(Words("Built in"), [(NOTHING, creatures)])]

    def shelved(self, creature: Creature) -> Words:
        """Return what `/creature list` says of one of the campaign's own creatures."""
        rating = (
            Words("unrated")
            if creature.rating is None
            else Words("Fear Rating {rating}", rating=Verbatim(f"{'≈' * creature.estimate}{creature.rating}"))
        )
        return Verbatim("**{}** · {}", rating, Words("causes {causes}", causes=Term(creature.causes)))

    def entry(self, creature: Creature) -> Words:
        """Return what history says of a creature when the GM lists it."""
        if creature.rating is None:
            return Words("no rating, causes {causes}", causes=Term(creature.causes))
        return Words("rating {rating}, causes {causes}", rating=creature.rating, causes=Term(creature.causes))
