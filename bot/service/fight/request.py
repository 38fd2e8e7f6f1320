"""What `/fear` and `/terror` ask for, and the decision that they may need first."""

from typing import Literal

from bot.rules.base import Value
from bot.rules.interface import RuleSet
from bot.rules.model import Campaign, Creature, PendingTest, Sheet, Source
from bot.service.core import CallerContext, Who
from bot.words import Words

Choice = Literal["another", "party", "join", "rate", "expose", "as-typed", "roll", "enter-roll", "claim"]


class Request(Value, frozen=True):
    source: str | int  # as typed, or the id on a button
    who: Who = None
    rating: int | None = None
    modifier: int = 0
    roll: int | None = None
    another: bool = False
    hidden: bool | None = None  # left out, a source that is named again stays as secret as it was
    terror: bool = False
    save: bool = False  # save the rating in the bestiary
    newcomer: Sheet | None = None
    guesses: tuple[str, ...] = ()
    as_typed: bool = False  # keep the text even if it is close to a creature's name
    claims: int = 0  # a character without a player, whom the caller takes and tests
    # For one that waits on a welcome card: the rules that it was typed under, and what the card may call it.
    rules: str = ""
    announced: str = ""

    def trial(self, rules: RuleSet, found: Source | Creature) -> PendingTest:
        source, creature = (found.id, found.kind) if isinstance(found, Source) else (None, found)
        return rules.pending_test(creature, self.rating, self.terror).but(
            source=source, modifier=self.modifier
        )

    def authorise(self, seat: CallerContext) -> None:
        seat.require_options(rating=self.rating, modifier=self.modifier, roll=self.roll)
        if self.hidden:
            seat.require_named_gm(Words("Only a named GM can hide a source."))


class Welcome(Value, frozen=True):
    """The public information on the welcome card."""

    campaign: int
    offer: int
    version: int
    state: Campaign
    open: bool
    gms: dict[int, bool]
    waiting: bool  # its test can still be started
    announced: str

    @classmethod
    def at(cls, seat: CallerContext, offer: int, request: Request | None) -> "Welcome":
        record, announced = seat.record, request.announced if request else ""
        return cls(
            record.id,
            offer,
            record.version,
            seat.public,
            record.open,
            record.gms,
            request is not None,
            announced,
        )


class Standing(Value, frozen=True):
    """A player's characters who have no source left to test against, as players may see them."""

    state: Campaign
    characters: tuple[int, ...]


class Undecided(Exception):
    """Stops a test that needs one more decision. `fear.face` turns it into an `Offer`."""

    def __init__(
        self,
        words: Words,
        request: Request,
        *choices: Choice,
        waiting: tuple[int, int] = (0, 0),
        standing: Standing | None = None,
    ) -> None:
        self.words, self.request, self.choices, self.waiting = words, request, choices, waiting
        self.standing = standing


class Offer(Exception):
    """A stored decision, which the caller can make with a button. It is returned, and never raised."""

    def __init__(
        self,
        words: Words,
        request: Request,
        *choices: Choice,
        waiting: tuple[int, int] = (0, 0),
        campaign: int = 0,
        id: int = 0,
        stat: str = "",
        welcome: Welcome | None = None,
        standing: Standing | None = None,
    ) -> None:
        self.words, self.request, self.choices = words, request, choices
        self.waiting = waiting  # the latest waiting roll, and its character if there is only one
        self.campaign, self.id, self.stat = campaign, id, stat
        self.welcome = welcome  # set when the whole group is asked, not only the caller
        self.standing = standing  # shown instead of any choices
