"""Every stated limit. Commands and imported files are held to the same ones."""

from typing import Annotated

from msgspec import Meta

from bot.errors import Refusal
from bot.words import Figure, Words, figure

MB = 1024 * 1024

CAMPAIGNS = 200
CHARACTERS = 200
MOB = 200
NPCS = 600  # in all
CREATURES = 1000
SCENES = 10  # at once, with the main one
SOURCES = 100
DISORDERS = 40
NAME = 64
NOTE = 200
SCORE = 200
MODIFIER = 200
RATING = 1000
ROUNDS = 100
FATE = 100
STACKS = 100
TRAITS = 12
SKILLS = 100
MODIFIERS = 10  # temporary ones, for one character
FAMILIES = 6  # that a GM gives one creature
LEVEL = 10  # of a trait
FOE = 40  # the length of a foe's name in a trait
THRESHOLD = 100
IP_AT_ONCE = 1000
TALLY = 1_000_000_000
DICE = 100
SIDES = 1000
EVENTS = 5000  # in several rounds at once
EVENTS_IN_A_CHANGE = 4 * (CHARACTERS + NPCS) * SOURCES  # more than one round can make
UNDO = 100
BACKLOG = 200
UPLOAD = 5 * MB
UNPACKED_EXPORT = 64 * MB
UNPACKED_WORKBOOK = 16 * MB
CHART_FILE = 64 * 1024
CHART_ROWS = 20

Score = Annotated[int, Meta(ge=0, le=SCORE)]
Modifier = Annotated[int, Meta(ge=-MODIFIER, le=MODIFIER)]
Rating = Annotated[int, Meta(ge=0, le=RATING)]
Tally = Annotated[int, Meta(ge=0, le=TALLY)]
Signed = Annotated[int, Meta(ge=-TALLY, le=TALLY)]
Label = Annotated[str, Meta(max_length=NAME, pattern=r"^[^\x00-\x1f]*\Z")]
Note = Annotated[str, Meta(max_length=4 * NOTE, pattern=r"^[^\x00-\x1f]*\Z")]


def within(what: Words, value: int, low: int, high: int) -> int:
    """Return the value, or refuse it if it is not from `low` to `high`."""
    if not low <= value <= high:
        raise Refusal(
            "{what} must be from {low} to {high}, not {number}.",
            what=what,
            low=Figure(f"{low:,}"),
            high=figure(high),
            number=value,
        )
    return value


def room_for(what: Words, count: int, most: int) -> None:
    """Refuse a count above `most`."""
    if count > most:
        raise Refusal(
            "That would make {count} {things}, and the limit is {most}.",
            count=figure(count),
            things=what,
            most=figure(most),
        )
