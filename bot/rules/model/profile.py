"""A character's scores, in any edition."""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.text import vocabulary
from bot.words import Term

Profile = Mapping[str, int]

FIRST_EDITION = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Dex", "Ld", "Int", "CL", "WP", "Fel")
SECOND_EDITION = ("WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel")
FOURTH_EDITION = ("M", "WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel", "W")
STATS = (*FIRST_EDITION[:7], "Ag", *FIRST_EDITION[7:], "End")
UNTESTED = ("M", "W", "A")
MOST_WOUNDS = 9999  # size multiplies them


def stat_named(text: str, language: str = "en") -> str | None:
    """Return the score that the text names. The language wins over English: French Endurance is Toughness."""
    word = vocabulary.heading(text, language)
    return vocabulary.only(language, "scores").get(word) or vocabulary.spoken(language, "scores").get(word)


def highest(stat: str) -> int:
    """Return the limit of a score."""
    return MOST_WOUNDS if stat == "W" else limits.SCORE


def is_small(stat: str, base: Profile) -> bool:
    """Return whether the score is not a percentage: M, W, A, and 1st edition's S and T, which stop at 10."""
    if stat not in ("S", "T"):
        return stat in UNTESTED
    # Both scales have a 10, so there the other of the two scores decides.
    return base[stat] < 10 or max(base.get("S", 0), base.get("T", 0)) == 10


def of_pair(stat: str, first: int, bracketed: int, text: str) -> int:
    """Return the current value of `first (bracketed)`. Brackets hold a new score, a bonus or a maximum."""
    if stat not in STATS:
        return first
    if stat in UNTESTED or first <= 10 or 2 * bracketed > first:
        return bracketed
    if bracketed == first // 10:
        return first
    raise Refusal("“{text}” could be either score. Give the current one.", text=text)


def checked(profile: Profile) -> dict[str, int]:
    """Return the profile in book order. Refuse one that is out of range, or has neither CL nor WP."""
    if unknown := profile.keys() - set(STATS):
        raise Refusal("{text} is not a score.", text=min(unknown))
    if "CL" not in profile and "WP" not in profile:
        raise Refusal("A character needs a CL or a WP to test against.")
    return {
        stat: limits.within(Term(stat), profile[stat], 0, highest(stat)) for stat in STATS if stat in profile
    }
