"""A caller and their campaign: what they may do, and which characters and sources their words name."""

from bot.errors import Elsewhere, Forbidden, Refusal
from bot.rules.base import dice, limits
from bot.rules.engine import play
from bot.rules.interface import Ratings, RuleSet
from bot.rules.interface.registry import rules_of
from bot.rules.model import Bestiary, Campaign, Character, Source
from bot.rules.model.bestiary import spellings
from bot.rules.text import names, translated_input
from bot.service.core import character_lookup, ledgers, secrecy
from bot.service.core.caller import Caller
from bot.storage.campaigns import Record
from bot.words import Verbatim, Words, joined

Who = str | list[int] | None  # as typed, by id from a button, or left out
NO_CHARACTERS = Words("There are no characters yet. Start with `/character add name:Hans cl:42`.")


class CallerContext:
    def __init__(self, caller: Caller, record: Record) -> None:
        self.caller, self.record = caller, record
        self.named_gm = caller.user in record.gms or not caller.roles.isdisjoint(record.gms)
        self.gm = self.named_gm or record.open
        self._known: tuple[Campaign, Campaign] | None = None
        self._public: tuple[Campaign, Campaign] | None = None

    @property
    def state(self) -> Campaign:
        return self.record.state

    @property
    def known(self) -> Campaign:
        """The campaign as far as the caller may know it."""
        if self.gm:
            return self.state
        if self._known is None or self._known[0] is not self.state:  # veiling a large scene is slow
            self._known = self.state, secrecy.veiled_state(self.state, self.reader)
        return self._known[1]

    @property
    def without_characters(self) -> "CallerContext":
        """The same seat, for a question about sources or creatures, which need not veil every character."""
        return CallerContext(self.caller, self.record.but(state=self.state.but(characters={})))

    @property
    def reader(self) -> int:
        """Whose private ledgers the caller may open."""
        return ledgers.GM if self.gm else self.caller.user

    @property
    def public(self) -> Campaign:
        """The campaign as far as everyone may know it. An open one has no secrets."""
        if self.record.open:
            return self.state
        if self._public is None or self._public[0] is not self.state:
            self._public = self.state, secrecy.veiled_state(self.state)
        return self._public[1]

    @property
    def onlooker(self) -> "CallerContext":
        """The seat of someone with no powers."""
        return CallerContext(self.caller, self.record.but(gms={}, state=self.state))

    @property
    def runs_the_game(self) -> bool:
        return self.named_gm or (self.record.open and self.caller.user in self.record.narrators)

    @property
    def bestiary(self) -> Bestiary:
        """What the caller may browse."""
        return Bestiary(self.without_characters.known.creatures.values())

    @property
    def rules(self) -> RuleSet:
        return rules_of(self.state)

    def require_gm(self, to: str) -> None:
        """`to` is the whole refusal. Release 1 took the end of its sentence."""
        if not self.gm:
            words = to if isinstance(to, Words) else Verbatim("Only a GM of {} can {}.", self.record.name, to)
            raise Forbidden(joined(" ", [words, Words("`/campaign show` lists the GMs.")]))

    def require_named_gm(self, to: str) -> None:
        words = to if isinstance(to, Words) else Verbatim("Only a named GM can {}.", to)
        self.require_gm(words)
        if not self.named_gm:
            raise Forbidden(joined(" ", [words, Words("Become one with `/campaign claim`.")]))

    def require_control(self, characters: list[Character]) -> list[Character]:
        for character in characters:
            if not self.gm and character.owner != self.caller.user:
                raise Forbidden(
                    "{name} is not your character. Ask their player or the GM.",
                    name=(character.npc or character).name,
                )
        return characters

    def require_readable(self, characters: list[Character]) -> list[Character]:
        """Return those of them whose ledgers the caller may read, or refuse if there is none."""
        readable = [c for c in characters if not ledgers.is_closed(self.state, self.reader, c.id)]
        if characters and not readable:
            raise Forbidden(
                "Ledgers are private in this campaign. Only {name}'s player and the GMs can read that one.",
                name=characters[0].name,
            )
        return readable

    def require_options(
        self, *, rating: int | None = None, modifier: int | None = None, roll: int | None = None
    ) -> None:
        limits.within(Words("A rating"), rating or 0, 0, limits.RATING)
        limits.within(Words("A modifier"), modifier or 0, -limits.MODIFIER, limits.MODIFIER)
        if roll is not None:
            dice.check_d100(roll)
        if rating is not None:
            self.require_gm(Words("Only a GM can set a rating."))
            Ratings.of(self.rules).check_rating(rating)
        if modifier:
            self.require_gm(Words("Only a GM can give a modifier."))
        if roll is not None and self.state.settings.rolls != "table":
            self.require_gm(Words("Only a GM can type a roll, unless the campaign's rolls are set to table."))

    def owned_by(self, user: int) -> list[Character]:
        return [character for character in self.state.characters.values() if character.owner == user]

    @property
    def own(self) -> list[Character]:
        """The caller's characters in this scene. Their NPCs count only if they have no other."""
        owned = self.owned_by(self.caller.user)
        return [character for character in owned if not character.npc] or owned

    def usual(self) -> list[Character] | None:
        """Whom a command means when `who` is left out; None if there is no telling."""
        if self.runs_the_game:
            return self.state.party
        if own := self.own:
            return [character for character in own if not character.away]
        unowned = not any(character.owner for character in self.state.everyone)
        return self.state.party if self.record.open and (unowned or self.caller.manages_server) else None

    def who(self, who: Who, *, retired: bool = False) -> list[Character]:
        """Return the characters of this scene whom `who` means. The `retired` are only for their records."""
        if not self.state.everyone:
            raise Refusal(NO_CHARACTERS)
        if isinstance(who, list):
            found = [
                character for id in who for character in self.here(character_lookup.by_id(self.state, id))
            ]
        elif who and who.strip():
            parts = names.split(names.MENTION.sub(r",\g<0>,", who), [c.name for c in self.state.everyone])
            found = [character for part in dict.fromkeys(parts) for character in self.here(self._meant(part))]
            if not parts:
                raise Refusal("`who` needs a name, a mention, `me` or `party`.")
        elif (usual := self.usual()) is not None:
            found = usual
        else:
            self.require_own_here()
            raise Refusal("You have no character here. Name one in `who`, or use `/character add`.")
        if not (found or self.state.playing):
            self.here(list(self.state.absent.values()))
            raise Refusal(NO_CHARACTERS)
        if not retired and (gone := next((character for character in found if character.retired), None)):
            raise Refusal(
                "{name} is retired. A GM brings them back with `/character edit retired:False`.",
                name=gone.name,
            )
        if not found:
            raise Refusal("They are all away. Name one, or use `/character edit away:False`.")
        return list({character.id: character for character in found}.values())

    def here(self, characters: list[Character]) -> list[Character]:
        """Return those of them who are in this scene. If none is, say where the first one is."""
        if not (characters and self.state.absent):
            return characters
        if here := [character for character in characters if character.id not in self.state.absent]:
            return here
        scene = self.state.elsewhere[self.state.places.get(characters[0].id, 0)]
        raise Elsewhere(characters[0].name, scene.channel if scene.split else self.record.channel)

    def require_own_here(self) -> None:
        """Refuse a player whose characters are all in other scenes, and say where."""
        self.here([c for c in self.state.everyone if c.owner == self.caller.user])

    def player_characters(self, characters: list[Character]) -> list[Character]:
        """Those of them who keep lasting points and Fate."""
        if not (found := [character for character in characters if not character.npc]):
            raise Refusal(play.NPCS_KEEP_NOTHING)
        return found

    def subject(self, who: str | list[int]) -> list[Character]:
        """Whom a look-up is about: one character, or one mob."""
        found = self.who(who, retired=True)
        return found if found[0].npc and len(character_lookup.listed(found)) == 1 else [self.character(who)]

    def player_character(self, who: str | list[int]) -> Character:
        first, *_ = self.subject(who)
        if first.npc:
            raise Refusal("{name} is an NPC. Use `/npc edit` or `/npc remove`.", name=first.npc.name)
        return first

    def controlled(self, who: Who) -> list[Character]:
        return self.require_control(self.who(who))

    def character(self, who: str | list[int]) -> Character:
        first, *others = self.who(who, retired=True)
        if others or (isinstance(who, str) and not who.strip()):
            raise Refusal("Name one character, such as {name}.", name=first.name)
        return first

    def _meant(self, part: str) -> list[Character]:
        mention = names.MENTION.fullmatch(part)
        # A character called Ja or Gruppe may be older than the campaign's language.
        if any(names.key(c.name) == names.key(part) for c in self.state.everyone):
            return character_lookup.named(self.state, part)
        if translated_input.says(part, "party"):
            return self.state.party
        if translated_input.says(part, "me") or mention:
            user = int(mention[1]) if mention else self.caller.user
            owned = self.here([character for character in self.state.everyone if character.owner == user])
            owned = [character for character in owned if not character.npc] or owned
            if not owned and mention:
                raise Refusal("That player has no character here. Use `/character add`.")
            if not owned:
                raise Refusal("You have no character here. Use `/character add`.")
            return [character for character in owned if not character.away] or owned
        return character_lookup.named(self.state, part)

    def source(self, source: str | int) -> Source:
        """A source that is still in the scene, by the id on a button or a name that the caller knows."""
        if isinstance(source, int):
            found = self.state.here.sources.get(source)
            if found is None or found.gone:
                raise Refusal("That source is gone from the scene, so this button no longer applies.")
            return found
        known = self.without_characters.known
        labels = secrecy.labelled(known)
        if not labels:
            raise Refusal("There is no source in the scene. Bring one in with `/fear`.")
        if not names.matches(source, labels):
            creature = secrecy.bestiary_of(known).exactly(source)
            wanted = {*spellings(source), *([names.key(creature.name)] if creature else [])}
            source = next((s.creature for s in labels.values() if names.key(s.creature) in wanted), source)
        found = names.find(
            source,
            labels,
            lambda name: Words("No source in the scene is called “{name}”.", name=name),
            Words("`/status` lists them."),
        )
        return self.state.here.sources[found.id]
