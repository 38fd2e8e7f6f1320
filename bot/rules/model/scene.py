"""A scene, and the sources of fear in it."""

from bot.rules.base import Guarded, IfSeen, Owned, Public, Value, limits
from bot.rules.model.bestiary import Creature, Dread
from bot.rules.model.event import Ref


class Source(Value, Guarded, frozen=True, omit_defaults=False):
    """Something frightening in the scene. The service veils a hidden one's names."""

    id: Public[limits.Tally]
    name: Public[limits.Label]  # "Dragon 2"
    creature: Public[limits.Label]  # "Dragon"
    rating: IfSeen[limits.Rating | None] = None
    causes: IfSeen[Dread] = "fear"
    estimate: IfSeen[bool] = False
    gone: Public[bool] = False
    unseen: Public[limits.Tally] = 0  # its place among the scene's hidden sources, if it came hidden
    own: IfSeen[tuple[Owned, ...]] = ()  # its creature's

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def kind(self) -> Creature:
        return Creature(self.creature, self.rating, self.causes, self.estimate, own=self.own)

    @property
    def concerns(self) -> int | None:
        return self.id


class Scene(Value, frozen=True):
    """One fight: its round and its sources. Between scenes, the id and the round are 0."""

    id: int = 0
    round: int = 0
    sources: dict[int, Source] = {}
    # For a scene that has split from the main one.
    split: bool = False
    channel: int = 0  # where it is played; an imported one has none until it is taken up
    members: tuple[int, ...] = ()  # the ids of its characters; only `Campaign.whole` brings them up to date

    @property
    def key(self) -> int:
        """Return 0 for the main scene, and its id for a split one."""
        return self.id if self.split else 0

    @property
    def present(self) -> list[Source]:
        """Return the sources that have not gone."""
        return [source for source in self.sources.values() if not source.gone]
