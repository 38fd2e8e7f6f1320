"""What can go wrong, in words meant for the person who has to act on it."""

from collections.abc import Callable


class Words:
    """Our sentence with other people's text in its `{}` slots, kept apart so that it can be escaped."""

    def __init__(self, template: str, *values: object) -> None:
        self.template, self.values = template, values

    def render(self, escape: Callable[[str], str] = str) -> str:
        shown = (v.render(escape) if isinstance(v, Words) else escape(str(v)) for v in self.values)
        return self.template.format(*shown)

    def __str__(self) -> str:
        return self.render()

    @classmethod
    def join(cls, separator: str, parts: "list[Words] | list[str]") -> "Words":
        return cls(separator.join(["{}"] * len(parts)), *parts)


class Refusal(Exception):
    """The request cannot be done as asked, and nothing has changed."""

    def __init__(self, template: str, *values: object) -> None:
        self.words = Words(template, *values)
        super().__init__(str(self.words))

    def at(self, place: str, *values: object) -> "Refusal":
        """The same refusal, led by where in a file it arose."""
        return Refusal("{}: {}", Words(place, *values), self.words)


class Forbidden(Refusal):
    """The caller lacks the power for this."""


class AlreadyDone(Exception):
    """Discord delivered an interaction that has been applied."""


class StorageTrouble(Exception):
    """The database is full, locked or away. The message is fit to show at the table."""


class SetupError(Exception):
    """The host must change something before the bot can run."""
