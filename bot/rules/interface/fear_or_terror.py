"""Creatures for rules that have no ratings, where each simply causes Fear or Terror."""

from collections.abc import Iterable

from bot.rules.interface.creature_rules import CreatureRules
from bot.rules.interface.results import Shelf
from bot.rules.model import Causes, Character, Creature, Encounter, Event, FearOrTerror, Source
from bot.words import NOTHING, Term, Words

_STRENGTHS = {
    "terror": Words("Terror"),
    "fear": Words("Fear"),
    "unsettling": Words("Unsettling"),
    "neither": Words("Neither: tested as Fear if named"),
}


class FearOrTerrorCreatures(CreatureRules):
    columns = ("causes",)

    def called_for(self, creature: Creature) -> Causes:
        """Return the test that the creature calls for when `/fear` names it."""
        return "fear" if creature.causes == "neither" else creature.causes

    def tested_for(self, met: Encounter) -> Causes:
        """Return the test that a character made against a source."""
        return "fear"

    def hints(self, creature: Creature, terror: bool) -> list[Words]:
        harmless = self.called_for(creature) != creature.causes and not terror
        return [Words("By the book this causes neither Fear nor Terror; it is tested as Fear.")] * harmless

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        return Term(self._shelf(creature)) if brief else _STRENGTHS[self.called_for(creature)]

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        if source.unseen and not any(getattr(event, "working", None) for event in events):
            return NOTHING
        return _STRENGTHS[
            "terror" if self.met_as_terror(source, characters) else self.called_for(source.kind)
        ]

    def met_as_terror(self, source: Source, characters: list[Character]) -> bool:
        waiting = (trial.of(FearOrTerror).causes for c in characters if (trial := c.waits_for(source.id)))
        made = (self.tested_for(met) for c in characters if (met := c.encounter(source.id)))
        return "terror" in (source.causes, *waiting, *made)

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        alike = {
            title: [c for c in creatures if self._shelf(c) == causes] for causes, title in _STRENGTHS.items()
        }
        return [Shelf(title, [(NOTHING, group)]) for title, group in alike.items() if group]

    def _shelf(self, creature: Creature) -> str:
        return creature.causes if self.called_for(creature) == creature.causes else "neither"
