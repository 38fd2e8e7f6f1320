"""What a character may do, or have done to them, in mid-fight. Each is a button, and may be a command."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.base import Value
from bot.rules.engine.play import Play
from bot.rules.interface import Command, RuleSet, Step
from bot.rules.model import Campaign, Character, Source
from bot.words import Words


class Asked(Value, frozen=True):
    """What the table said along with a move."""

    source: Source | None = None
    modifier: int = 0
    roll: int | None = None  # a d100 thrown at the table
    typed: bool = False  # as a command, which reports something new; a button may just be pressed twice
    undo: bool = False  # the opposite of the move, where it has one
    by_gm: bool = False
    choice: int = 0  # one of the move's `choices`


class Move(Command, ABC):
    missing = {"frenzy": Words("These rules have no Frenzy.")}

    label: ClassVar[Words]  # of its button
    gm_only: ClassVar[Words | None] = None  # the refusal that a player gets
    tests: ClassVar[bool] = False  # it takes a `modifier` and a `roll`
    nobody: ClassVar[Words] = Words("Nobody of yours can do that now. `/status` shows how things stand.")

    one_source: ClassVar[bool] = False  # it is made against one source, by default the latest
    choices: ClassVar[Mapping[int, Words]] = {}  # what a press must first pick from
    rare: ClassVar[bool] = False  # only the private panel has its button

    @abstractmethod
    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        """Return whether a press could mean this character. It is also asked of the players' view."""

    @abstractmethod
    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        """Return the character after the move, or raise a `Refusal` that says why they cannot make it."""

    def offered(self, rules: RuleSet, characters: list[Character], sources: Collection[int | None]) -> bool:
        """Return whether a card about these characters and sources has its button."""
        return any(not c.out and self.open_to(rules, c, sources) for c in characters)

    def meant(self, rules: RuleSet, characters: list[Character], asked: Asked) -> list[Character]:
        """Return those of the usual characters whom a command with no `who` means."""
        return characters


def source_meant(campaign: Campaign, character: Character, asked: Asked) -> Source:
    """Return the source that was named, or else the latest that the character faced."""
    if character.out:
        raise Refusal("{name} is out of the scene.", name=character.name)
    order = [*(met.source for met in character.encounters), *(trial.source for trial in character.waiting)]
    faced = (campaign.here.sources.get(source or 0) for source in reversed(order))
    found = asked.source or next((source for source in faced if source and not source.gone), None)
    if found is None:
        raise Refusal(
            "{name} has faced nothing that is still in the scene. Use `/fear` first.", name=character.name
        )
    return found
