"""What a creature means under 4th edition, to each size of character."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.rules.fourth_edition import creatures, fear
from bot.rules.fourth_edition.creatures import CreatureTraits, felt, shelves, threat_of, traits_of
from bot.rules.fourth_edition.psychology.threats import felt_by, grudge_against, is_their_foe
from bot.rules.fourth_edition.state import Fear, Threat, purpose_of
from bot.rules.interface import CreatureRules, Question, Ratings, Shelf
from bot.rules.model import (
    Character,
    Creature,
    Encounter,
    Event,
    Exposure,
    Listing,
    PendingTest,
    Source,
    traits,
)
from bot.rules.model.events import Exempt
from bot.rules.model.nature import SIZES
from bot.rules.text import names
from bot.words import NOTHING, Term, Words, either, joined


class FourthRatings(Ratings):
    question = Question(
        "rating", Words("Its Fear or Terror, from 1 to 10"), Words("Troll 1, zombie 2, wraith 3")
    )

    def corrected(self, trial: PendingTest, rating: int) -> PendingTest:
        if purpose_of(trial) != "dread":
            raise Refusal("That test was not for Fear or Terror, so it has no rating. Leave `rating` out.")
        return trial.holding(trial.of(Threat).but(corrected=rating))

    def check_rating(self, rating: int) -> None:
        creatures.check_rating(rating)


class FourthCreatures(CreatureRules):
    columns = ()

    def restated(self, waiting: PendingTest, rating: int | None, terror: bool) -> PendingTest:
        if rating is None or waiting.retest or purpose_of(waiting) != "dread":
            return super().restated(waiting, rating, terror)
        threat = waiting.of(Threat).but(fear=0 if terror else rating, terror=rating * terror, size=None)
        return waiting.holding(threat)

    def rated(self, creature: Creature, rating: int | None, terror: bool) -> Creature:
        return creature if rating is None else creatures.rated(creature, rating, terror)

    def rerated(self, creature: Creature, trial: PendingTest, rating: int) -> Creature:
        """Return the creature rerated, as Terror if it was that to someone of average size."""
        threat = threat_of(creature) if trial.retest else trial.of(Threat)
        return self.rated(creature, rating, felt(threat, "average")[0] > 0)

    def from_sheets(self, text: str, listed: Creature | None) -> Creature | None:
        """Return a `frightening` character of this name, or else a foe that only a trait names."""
        for character in (c for c in self.campaign.cast if c.traits):
            who = character.npc or character
            if (rating := traits.level(character.traits, "frightening")) and names.key(who.name) == names.key(
                text
            ):
                return Creature(who.name).holding(
                    CreatureTraits(True, rating, for_all=True, character=who.id)
                )
        if listed or not any(is_their_foe(c, Threat(creature=text)) for c in self.campaign.cast):
            return None
        name = names.clean_name(text)
        return Creature(name[:1].upper() + name[1:]).holding(CreatureTraits(known=True))

    def revealed(self, known: Creature, creature: Creature) -> Creature:
        """Return only the name of a character, whose Fear goes by their sheet and not by the bestiary."""
        return Creature(creature.name) if traits_of(creature).character else super().revealed(known, creature)

    def unrated(self, creature: Creature) -> Words | None:
        if not traits_of(creature).known:
            return Words("“{name}” has no rating of Fear or Terror yet.", name=creature.name)
        threat, here = threat_of(creature), [c for c in self.campaign.cast if not (c.out or c.away)]
        if any(felt_by(c, threat)[1] or grudge_against(c, threat) for c in here):
            return None
        if not here and felt(threat, "average")[1]:
            return None
        harmless = Words("{name} causes neither Fear nor Terror in anyone here.", name=Term(creature.name))
        return joined(" ", [harmless, *_corrupts(creature)])

    def listed(self, creature: Creature, listing: Listing) -> Creature:
        # What it causes under the other editions is kept too, for a change of rules.
        after = creatures.listed(super().listed(creature, listing.but(rating=None)), listing)
        if listing.causes or listing.has_traits:
            return after
        if traits_of(creature).known:
            changed = creatures.dread(after) != creatures.dread(creature)
        else:
            changed = creature == Creature(creature.name)  # it is new
        return after.but(causes=creatures.dread(after) if changed else creature.causes)

    def reservations(self, listings: list[tuple[Creature, Listing]]) -> list[Words]:
        return creatures.reservations(listings)

    def saved(self, name: str, rating: int | None, terror: bool) -> Listing:
        return Listing(name, rating, "terror" if terror else "fear")

    def exposure_of(self, creature: Creature) -> Exposure:
        return traits_of(creature).corruption

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        return creatures.strength(creature)

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        met = [
            fear.met_by(c, trial)
            if (trial := c.waits_for(source.id)) and purpose_of(trial) == "dread"
            else (c.encounter(source.id) or Encounter()).of(Fear)
            for c in characters
        ]
        strengths = sorted({(held.terror, held.rating) for held in met if held.rating})
        if strengths:
            each = either(creatures.causing(*strength) for strength in strengths)
            threat = threat_of(source.kind)
            sized = {(held.terror, held.rating) for held in met if held.rating and not held.phobic}
            unusual = sized - {felt(threat, "average")}
            by_size = unusual and unusual <= {felt(threat, size) for size in SIZES}
            if by_size:
                return Words("{strengths}, by size", strengths=each)
            return Words("{strengths}, by phobia", strengths=each) if set(strengths) - sized else each
        return NOTHING if source.unseen else self.strength(source.kind)

    def provenance(self, creature: Creature, events: Iterable[Event]) -> Words:
        threat, notes = threat_of(creature), []
        spared = any(isinstance(event, Exempt) and event.trait == "unafraid" for event in events)
        if spared and threat.size and felt(threat, "small")[1]:
            notes.append(
                Words(
                    "It is {size}, and its size frightens only those who are smaller.", size=Term(threat.size)
                )
            )
        if traits_of(creature).estimate:
            notes.append(Words("This rating is fearbot's own estimate."))
        return joined(" ", notes)

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        return shelves(creatures)

    def shelved(self, creature: Creature) -> Words:
        return creatures.described(creature)

    def entry(self, creature: Creature) -> Words:
        return creatures.described(creature)


def _corrupts(creature: Creature) -> list[Words]:
    exposure = traits_of(creature).corruption
    advice = Words("It corrupts: `/corruption exposure:{exposure}` is the test.", exposure=exposure)
    return [advice] if exposure != "none" else []
