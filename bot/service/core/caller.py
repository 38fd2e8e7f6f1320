from bot.rules.base import Value
from bot.storage.campaigns import Place


class Caller(Value, frozen=True):
    """Who is asking, where, and with which of Discord's permissions."""

    user: int
    place: Place
    interaction: int
    action: str  # "/fear", or a button's label
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    manages_channels: bool = False
    campaign: int | None = None  # that of a pressed button's card
    language: str = "en"  # their own, which a campaign that they start takes
    card: int = 0  # the change whose record they pressed
