"""Exceptions whose messages are written for the person who has to act on them."""

from bot.words import Verbatim, Words, joined


class Refusal(Exception):
    """The request cannot be done as asked, and nothing has changed. It takes what `Words` takes."""

    def __init__(self, template: str, *values: object, **slots: object) -> None:
        self.words = _words(template, *values, **slots)
        super().__init__(str(self.words))

    def at(self, place: str, *values: object, **slots: object) -> "Refusal":
        """Return this refusal, led by the place in a file where it arose."""
        return Refusal(Verbatim("{place}: {fault}", place=_words(place, *values, **slots), fault=self.words))


class Forbidden(Refusal):
    """The caller does not have permission for this."""


class AlreadyDone(Exception):
    """Discord delivered an interaction again after it had been applied."""


class StorageTrouble(Exception):
    """The database is full, locked or unreachable. The message can be shown to players."""

    @property
    def words(self) -> Words:
        return joined(" ", self.args)


class SetupError(Exception):
    """The host must change something before the bot can run."""


def _words(template: str, *values: object, **slots: object) -> Words:
    return template if isinstance(template, Words) else Words(template, *values, **slots)


class Elsewhere(Refusal):
    """The character is in another scene. The reply names its channel."""

    def __init__(self, name: str, channel: int) -> None:
        if channel:
            words = Words("{name} is in another scene, in the channel named above.", name=name)
        else:
            words = Words("{name} is in another scene, which has no channel of its own.", name=name)
        advice = Words("A GM brings them over with `/scene split`, or everyone together with `/scene merge`.")
        super().__init__(joined(" ", [words, advice]))
        self.channel = channel
