"""What a command, form or file says about a character."""

from bot.rules.base import Value
from bot.rules.model.nature import Size, Species
from bot.rules.model.traits import Trait


class Sheet(Value, frozen=True):
    name: str | None = None
    scores: dict[str, int] = {}
    traits: tuple[Trait, ...] | None = None
    insanity: int | None = None
    fate: int | None = None
    away: bool | None = None
    # For the rule sets that have them. They are kept under the others too.
    species: Species | None = None
    size: Size | None = None  # where it is not the species' own
    resilience: int | None = None
    fortune: int | None = None  # what is left; a pool starts full
    resolve: int | None = None
    corruption: int | None = None
    player_name: str | None = None
    retired: bool | None = None
    skills: dict[str, int] = {}  # totals; those that it does not name are kept
    whole: bool = False  # its scores replace those of other rules, so no skill rises with them
