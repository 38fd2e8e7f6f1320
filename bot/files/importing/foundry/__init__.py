"""Foundry VTT's actors, alone or by the compendium."""

from bot.errors import Refusal
from bot.files.importing.foundry import actors, characters
from bot.rules.model import Sheet

__all__ = ["read"]


def read(text: str) -> Sheet:
    """Return the sheet of the file's only actor."""
    first, *others = actors.read(text).actors.values()
    if others:
        raise Refusal("That file holds several actors.")
    return characters.read(first).sheet
