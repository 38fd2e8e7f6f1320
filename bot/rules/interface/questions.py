"""What a rule set asks of someone who joins by a form."""

import re

from bot.errors import Refusal
from bot.rules.base import Value
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Term, Verbatim, Words


class Question(Value, frozen=True):
    key: str  # a score's, unless there are choices
    label: Words
    hint: Words = NOTHING
    required: bool = True
    choices: tuple[str, ...] = ()  # terms, of which one is picked

    @classmethod
    def for_score(cls, stat: str, *, required: bool = True) -> "Question":
        label = Verbatim("{} ({})", full_name(stat), Term(stat))
        return cls(stat, label, Words("From your character sheet, such as 42"), required)


def typed_number(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,4}) ?%?", text)
    if not found:
        raise Refusal("“{text}” is not a whole number. Press the button to try again.", text=text)
    return int(found[1])
