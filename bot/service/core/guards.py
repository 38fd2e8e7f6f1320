"""Refusals that every kind of test shares."""

from bot.errors import Refusal
from bot.rules.model import Character


def require_in_scene(character: Character) -> None:
    """Refuse a character who is out of the scene."""
    if character.out:
        raise Refusal("{name} is out of the scene; `/scene rejoin` brings them back.", name=character.name)


def one_roll(roll: int | None, characters: list[Character]) -> None:
    if roll is not None and len(characters) > 1:
        raise Refusal(
            "`roll` is one character's d100, but {count} would test. Name one in `who`.",
            count=len(characters),
        )
