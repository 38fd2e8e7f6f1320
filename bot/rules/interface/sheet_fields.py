"""The part of a rule set that keeps its own lines of a character sheet, and its own keys of an export."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.interface.pools import Pool
from bot.rules.interface.rule_set import Part
from bot.rules.interface.step import Step
from bot.rules.model import Character, Encounter, Sheet
from bot.words import Words


class SheetFields(Part):
    """Every rule set is asked to fill and import its fields, so that a change of rules finds them there."""

    scale: ClassVar[str] = "classic"  # rule sets with the same one share a character's scores

    def filled(self, character: Character, sheet: Sheet) -> Step:
        """Return the character with this rule set's fields of the sheet."""
        return Step(character)

    def particulars(self, character: Character) -> dict[str, str | int | None]:
        """Return the fields that `filled` may change, by name, for history to compare."""
        return {}

    def about(self, character: Character) -> list[Words]:
        """Return what the character's sheet says beside Fate and traits."""
        return [pool.line(character) for pool in Pool.all_in(self.rules)]

    def about_source(self, met: Encounter) -> list[Words]:
        """Return what a character's sheet says of a source that they have faced."""
        return []

    def exported(self, character: Character) -> dict[str, object]:
        """Return keys that other programs can rely on. An export has the rule set's own values anyway."""
        return {}

    def imported(self, character: Character, keys: Mapping[str, object]) -> Character:
        """Return the character with any edits that were made to those keys."""
        return character
