"""The part of a rule set that greets a newcomer: its button and Join form, and its lines in `/help`."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.interface.questions import Question, typed_number
from bot.rules.interface.rule_set import Part
from bot.rules.model import Sheet
from bot.words import Words


class Guide(Part):
    help: ClassVar[tuple[Words, ...]] = ()  # its own commands for a fight
    player_help: ClassVar[tuple[Words, ...]] = ()  # those of them that a player may use
    short_words: ClassVar[tuple[Words, ...]] = (  # what the board's short words mean
        Words(
            "On the board, 🎲 87 vs 51 is a roll of 87 against a score of 51. "
            "A roll at or under the score passes."
        ),
    )
    asks: ClassVar[tuple[Question, ...]] = ()  # four at most, of which the first is for its `stat`

    @property
    def edition(self) -> Words:
        """Return its name on the welcome card."""
        return self.rules.title

    def questions(self) -> tuple[Question, ...]:
        """Return what the Join form asks after the name. By default that is the score for fear alone."""
        return self.asks or (Question.for_score(self.rules.stat),)

    def newcomer(self, name: str, answers: Mapping[str, str]) -> Sheet:
        """Return the sheet for a form's answers, which are by each question's key and leave out blanks."""
        scores = (question.key for question in self.questions() if not question.choices)
        return Sheet(name, {stat: typed_number(answers[stat]) for stat in scores if stat in answers})
