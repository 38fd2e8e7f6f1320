"""What the chart keeps on a character, an encounter and a test."""

from bot.rules.base import EditionState, IfSeen, Public, limits
from bot.rules.model import Character


class Effect(EditionState, frozen=True, tag="chart.effect"):
    """The chart row that applies to a character, shared by all sources of fear."""

    name: Public[limits.Label] = ""
    rounds_left: Public[limits.Tally] = 0


class Closing(EditionState, frozen=True, tag="chart.closing"):
    """The costs that a character has already paid to approach or fight one source."""

    approached: Public[bool] = False
    engaged: Public[bool] = False


class Hold(EditionState, frozen=True, tag="chart.hold"):
    """Marks the encounter whose source caused the current effect, so that cards can name it."""

    holds: Public[bool] = False


class Flight(EditionState, frozen=True, tag="chart.flight"):
    """A failed Cool test. The character must flee for as long as they stay on that row."""

    row: Public[limits.Label] = ""


class FearRating(EditionState, frozen=True, tag="chart.rating"):
    rating: IfSeen[limits.Rating] = 0


def effect_of(character: Character) -> Effect | None:
    effect = character.of(Effect)
    return effect if effect.name else None


def under(character: Character, effect: Effect) -> Character:
    """Return the character with this effect. Leaving a row ends the flight that began on it."""
    flight = character.of(Flight)
    return character.holding(effect, flight if flight.row == effect.name else Flight())


def let_go(character: Character) -> Character:
    return character.meeting(*(met.holding(Hold()) for met in character.encounters if met.own))
