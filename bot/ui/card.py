"""A reply, before it is cut to Discord's limits."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.pacing import pausing
from bot.rules.base import Value
from bot.rules.model.events import Checked
from bot.rules.narration.facts import Fact
from bot.ui.button_layout import in_rows
from bot.ui.controls import ROLLS, Button, Form, Surface, Verb
from bot.ui.text import said
from bot.words import Words

OFFER = "🧠"  # heads a section that offers a test
NEUTRAL, REFUSED = 0x5D6B7A, 0x99AAB5
# One step for each row of the longest chart, and no two near each other alike.
_SEVERITIES = (
    *(("🟢", 0x3BA55D), ("🟩", 0x78B159), ("⚪", 0xE6E7E8), ("🟦", 0x3498DB), ("🔵", 0x55ACEE)),
    *(("🟨", 0xFDCB58), ("🟡", 0xF1C40F), ("🟫", 0xA0522D), ("🟤", 0xC1694F), ("🔶", 0xFFAC33)),
    *(("🟠", 0xE67E22), ("🔴", 0xE03C31), ("🔻", 0xE85D75), ("🟣", 0x9B59B6), ("🟧", 0xF4900C)),
    *(("🟥", 0xB3141C), ("🛑", 0xDD2E44), ("🟪", 0x6C3483), ("😨", 0xD9368B), ("😱", 0x8E1B5B)),
)


class Shows(Value, frozen=True):
    """The changes, characters and sources that a card tells of. 0 stands for a test with no source."""

    entries: frozenset[int] = frozenset()
    characters: frozenset[int] = frozenset()
    sources: frozenset[int] = frozenset()


@dataclass
class Card:
    title: str = ""
    lines: list[str] = field(default_factory=list)
    # A line may hold line breaks, which keep its parts on one page.
    sections: list[tuple[str, list[str]]] = field(default_factory=list)
    footer: str = ""
    colour: int = NEUTRAL
    buttons: list[Button] = field(default_factory=list)
    file: tuple[str, bytes] | None = None
    pings: list[int] = field(default_factory=list)
    private: bool = False
    replaces: bool = False  # the card whose button was pressed
    then: "Callable[[], Awaitable[Answer]] | None" = None  # runs once this card has been delivered
    # Lines above the embed, where a mention shows as a name and not as a raw id. They ping nobody.
    mentions: list[str] = field(default_factory=list)
    on: Surface | None = None  # it lives on in the channel, and presses edit it
    version: int = 0  # of two cards for one message, the higher is the later
    corrects: bool = False  # release 2's; no longer read
    as_it_was: bool = False  # in place of a pressed card, it only takes the buttons off
    remarks: list[str] = field(default_factory=list)  # those of its lines that only this change can give
    detached: bool = False  # it goes through the channel, so that nothing links it to the command
    asides: "list[Card]" = field(default_factory=list)  # private cards to follow it
    shows: Shows | None = None  # what it tells of, so that a later change can find it
    everyday_tests: frozenset[tuple[int, int]] = frozenset()  # the change and character of each one on it
    round: int = 0  # of a board
    scene_key: int = 0  # of a summary
    with_states: bool = False  # an answer that says how the change left each character
    final: bool = False  # it is taken back, so only its buttons can change
    offer: int = 0  # of a welcome card, for as long as it follows the campaign
    earlier_pages: int = 0  # in place of a pressed card: how many of its pages stand in earlier messages

    @property
    def is_look_up(self) -> bool:
        return self.shows is not None and not (self.on or self.final)

    def add(self, heading: str, lines: list[str]) -> None:
        if lines:
            self.sections.append((heading, lines))

    def remark(self, lines: Iterable[str]) -> None:
        self.remarks = list(lines)
        self.lines += self.remarks

    def living(self, on: Surface, version: int) -> "Card":
        return replace(self, on=on, version=version, buttons=in_rows(self.buttons, on))

    def showing(self, facts: Sequence[Fact], characters: Iterable[int] = ()) -> "Card":
        self.shows = Shows(
            frozenset(fact.entry for fact in facts),
            frozenset(filter(None, (*characters, *(fact.character for fact in pausing(facts))))),
            frozenset(fact.event.concerns or 0 for fact in pausing(facts)),
        )
        self.everyday_tests = frozenset(
            (f.entry, f.character or 0) for f in facts if isinstance(f.event, Checked)
        )
        return self

    def without_offers(self) -> "Card":
        """Return it with no offer of a test, and only the buttons for its own waiting rolls and for Undo."""
        kept = [button for button in self.buttons if button.press.verb in (*ROLLS, Verb.UNDO, Verb.LEDGER)]
        sections = [section for section in self.sections if not section[0].startswith(OFFER)]
        return replace(self, sections=sections, buttons=[replace(button, row=None) for button in kept])

    def leading_to(self, on: Surface) -> "Card":
        """With buttons whose results go on that card."""
        return replace(self, buttons=[button.at(button.row, on) for button in self.buttons])


Answer = Card | list[Card] | Form


def refused(words: Words, footer: str = "") -> Card:
    return Card(lines=[said(words)], footer=footer, colour=REFUSED, private=True)


def mark(severity: float) -> str:
    return _step(severity)[0]


def colour(severity: float) -> int:
    return _step(severity)[1]


def _step(severity: float) -> tuple[str, int]:
    return _SEVERITIES[round(max(severity, 0) * (len(_SEVERITIES) - 1))]
