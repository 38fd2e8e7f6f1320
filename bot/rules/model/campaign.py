"""A campaign's whole state of play, as one value."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta

from bot.rules.base import Reshaped, Value, limits
from bot.rules.model.bestiary import Creature
from bot.rules.model.character import Character
from bot.rules.model.event import Ref
from bot.rules.model.scene import Scene

Rules = str  # a key in the registry
Rolls = Literal["bot", "button", "table"]
TerrorIP = Literal["every", "once"]
Ledgers = Literal["open", "private"]
Joining = Literal["open", "gm"]
Language = Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Z0-9]{2,3})?\Z")]  # a file in `locales`


class Settings(Value, frozen=True, omit_defaults=False):
    rules: Rules = "chart"
    rolls: Rolls = "bot"
    terror_ip: TerrorIP = "every"
    threshold: Annotated[int, Meta(ge=0, le=limits.THRESHOLD)] = 6
    joining: Joining = "open"
    pings: bool = False
    language: Language = "en"
    ledgers: Ledgers = "open"


class Secret(Value, frozen=True):
    """A source that is still hidden. It outlasts the scene, because history does."""

    id: limits.Tally
    name: limits.Label
    creature: limits.Label
    kind_shown: bool = False  # a GM has since shown one of its kind, so the next does not come hidden


class Shown(Value, frozen=True):
    """A creature as it stood when the table last saw it."""

    creature: Creature
    order: int = 0  # the latest is the highest
    improvised: bool = False  # named at the table, and in no bestiary


class HouseRules(Protocol):
    """A file of the campaign's own rules, which only the rule set that asks for it can read."""

    @property
    def name(self) -> str: ...

    @property
    def text(self) -> str: ...

    @property
    def wording(self) -> set[str]:
        """All that its author wrote for cards to show."""


class Campaign(Reshaped, frozen=True):
    settings: Settings = Settings()
    house_chart: HouseRules | None = None
    here: Scene = Scene()  # the scene that the rules see
    characters: dict[int, Character] = {}
    creatures: dict[str, Creature] = {}  # by name
    # Undo leaves these alone: what was seen stays seen, and old buttons carry ids.
    secrets: dict[int, Secret] = {}
    last_id: int = 0
    shown: dict[str, Shown] = {}  # by the key of its name
    # While the party is split. See `within`.
    elsewhere: dict[int, Scene] = {}  # the other scenes, by key
    absent: dict[int, Character] = {}  # their characters

    def within(self, key: int) -> "Campaign":
        """Return the campaign as one scene sees it: that scene is `here`, and `characters` are those in it.

        The rules and the cards are only ever given this, so they cannot touch or show another scene.
        """
        if not self.elsewhere:
            return self
        whole = self.whole()
        scenes, places = {0: whole.here} | whole.elsewhere, whole.places
        return whole.but(
            here=scenes.pop(key),
            elsewhere=scenes,
            characters={id: c for id, c in whole.characters.items() if places.get(id, 0) == key},
            absent={id: c for id, c in whole.characters.items() if places.get(id, 0) != key},
        )

    def whole(self) -> "Campaign":
        """Return the campaign as it is stored: the main scene is `here`, and `characters` is everyone."""
        if not (self.absent or self.here.split):
            return self
        here = self.here.but(members=tuple(sorted(self.characters))) if self.here.split else self.here
        scenes = dict(sorted((self.elsewhere | {here.key: here}).items()))
        characters = dict(sorted((self.characters | self.absent).items()))
        return self.but(here=scenes.pop(0), elsewhere=scenes, characters=characters, absent={})

    @property
    def places(self) -> dict[int, int]:
        """Return the key of the split scene that each character elsewhere is in, by their id."""
        return {id: key for key, scene in self.elsewhere.items() for id in scene.members}

    @property
    def scene_ids(self) -> list[int]:
        """Return every id that the scenes hold: their own, their sources' and their members'."""
        return [id for s in (self.here, *self.elsewhere.values()) for id in (s.id, *s.sources, *s.members)]

    @property
    def everyone(self) -> list[Character]:
        """Return the characters and NPCs of every scene."""
        return [*self.characters.values(), *self.absent.values()]

    @property
    def party(self) -> list[Character]:
        """With its followers."""
        return [c for c in self.cast if not c.away and (not c.npc or c.npc.follower)]

    @property
    def cast(self) -> list[Character]:
        """Everyone who is still in the story, NPCs included."""
        return [character for character in self.characters.values() if not character.retired]

    @property
    def roster(self) -> list[Character]:
        """The player characters, retired or not."""
        return [character for character in self.characters.values() if not character.npc]

    @property
    def playing(self) -> list[Character]:
        return [character for character in self.roster if not character.retired]

    @property
    def npcs(self) -> list[Character]:
        return [character for character in self.characters.values() if character.npc]

    @property
    def passers_by(self) -> list[Character]:
        """The NPCs who leave with the scene."""
        return [c for c in self.characters.values() if c.npc and not c.npc.follower]

    def source_ref(self, source: int | None) -> Ref | None:
        found = self.here.sources.get(source or 0)
        return found.ref if found else None
