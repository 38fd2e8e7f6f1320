from bot.rules.base import Value
from bot.rules.model import Campaign
from bot.storage.campaigns import Place, Record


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
    scene: int | None = None  # the key of a scene whose cards are being redrawn; by default, their channel's

    def scene_in(self, state: Campaign) -> int:
        """Return the key of the scene that is played in the caller's channel, or else in its parent."""
        keys = {scene.channel: scene.key for scene in (state.here, *state.elsewhere.values()) if scene.split}
        return keys.get(self.place.channel) or keys.get(self.place.parent or -1, 0)

    def view_of(self, record: Record) -> Record:
        """Return the campaign as the caller's scene sees it."""
        if not record.state.elsewhere:
            return record
        key = self.scene_in(record.state) if self.scene is None else self.scene
        return record.but(state=record.state.within(key if key in record.state.whole().elsewhere else 0))
