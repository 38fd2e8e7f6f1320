from bot.rules.model import Character, Event, PendingTest


class Step:
    """A character after something happened to them. The events' points are still to be applied.

    A test says whether it `failed`, and which further tests it calls for (`then`).
    `kept` is the test to keep for a reroll, where that has more in it than the one that was called for.
    """

    def __init__(
        self,
        character: Character,
        *events: Event,
        failed: bool = False,
        then: tuple[PendingTest, ...] = (),
        kept: PendingTest | None = None,
    ) -> None:
        self.character, self.events, self.failed, self.then = character, events, failed, then
        self.kept = kept
