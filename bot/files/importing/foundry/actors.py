"""Read the actors in a Foundry file: one export, an array, or a compendium with a document on each line."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from bot.errors import Refusal
from bot.files import upload
from bot.files.importing import workbook
from bot.parsing import talent_lists
from bot.parsing.talent_lists import Talent
from bot.rules.base import Value, limits
from bot.rules.text import names
from bot.words import Verbatim, Words, figure

_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*(?:\{|\[[\0\s]*[{\]])")
_PEOPLE = ("", "character", "npc", "creature")
_FOLDER = "#[CF_tempEntity]"  # how a popular module keeps folders in a compendium
T = TypeVar("T")
Data = dict[str, Any]


class ActiveEffect(msgspec.Struct):
    name: str | None = None
    label: str | None = None  # before Foundry 11
    disabled: bool | None = False
    transfer: bool | None = True
    origin: str | None = None
    changes: list[Data] | None = None
    system: Data | None = None
    flags: Data | None = None

    @property
    def title(self) -> str:
        return self.name or self.label or ""


class Item(msgspec.Struct):
    name: str
    type: str
    id: str | None = msgspec.field(name="_id", default=None)
    number: int | str | None = msgspec.field(name="id", default=None)  # in the oldest files
    system: Data | None = None
    data: Data | None = None
    effects: list[ActiveEffect] | None = None
    flags: Data | None = None

    @property
    def parts(self) -> Data:
        return self.system or self.data or {}

    @property
    def talent(self) -> Talent:
        """The item read as a talent, by the English name if a translation module has kept one."""
        given = at(self.parts, "specification", "value")
        bare, _, inside = self.name[: limits.NOTE].partition("(")
        specified = given not in (None, "") and (not inside or talent_lists.is_placeholder(inside))
        talent = talent_lists.named(f"{bare.rstrip()} ({given})" if specified else self.name)
        if english := at(self.flags, "babele", "originalName"):
            return talent.but(
                meaning=talent_lists.named(str(english)[: limits.NOTE]).meaning or talent.meaning
            )
        return talent


class System(msgspec.Struct):
    characteristics: dict[str, Data] = {}
    secondary: Data = {}
    status: Data = {}
    details: Data = {}
    skills: Any = None  # 2nd edition's; 4th edition's are items
    excluded: list[str | int | None] | None = msgspec.field(name="excludedTraits", default=None)


class Actor(msgspec.Struct):
    name: str = ""
    type: str = ""
    system: System | None = None
    data: System | None = None  # before Foundry 10
    items: list[Item] = []
    effects: list[ActiveEffect] | None = None

    @property
    def parts(self) -> System:
        return self.system or self.data or System()

    def active(self) -> list[Item]:
        """Return the items that are switched on. A bestiary entry also carries optional ones that are off."""
        off = set(self.parts.excluded or ()) - {None}
        return [i for i in self.items if not (i.parts.get("disabled") or i.id in off or i.number in off)]


class _Document(msgspec.Struct):
    id: str | None = msgspec.field(name="_id", default=None)
    deleted: bool = msgspec.field(name="$$deleted", default=False)
    index: msgspec.Raw = msgspec.field(name="$$indexCreated", default=msgspec.Raw())
    name: str = ""
    type: str | int = ""
    actors: list[msgspec.Raw] | None = None  # of an adventure
    system: msgspec.Raw = msgspec.Raw()
    data: msgspec.Raw = msgspec.Raw()
    items: msgspec.Raw = msgspec.Raw()
    format: Any = None  # ours, not Foundry's


class ActorFile(Value, frozen=True):
    actors: dict[str, Actor]  # by position in the file
    ignored: list[str]
    remarks: list[Words]


def at(data: Any, *path: str) -> Any:
    """Return the value at a path of keys in nested dictionaries, or None."""
    for step in path:
        data = data.get(step) if isinstance(data, dict) else None
    return data


def whole(value: Any, place: str) -> int:
    """Return a number or a `{"value": number}` as an integer. `place` names it in a refusal."""
    if isinstance(value, dict):
        value = value.get("value")
    try:
        return msgspec.convert(value or 0, int, strict=False)
    except msgspec.ValidationError:
        raise Refusal("{field} is “{text}”, not a whole number.", field=place, text=value) from None


def is_json(data: bytes) -> bool:
    return bool(_JSON.match(data))


def read_upload(data: bytes, language: str) -> ActorFile:
    return read(upload.text_of(data, Words("a Foundry actor"), upload.code_page(language)))


def read(text: str) -> ActorFile:
    documents = _live_documents(text)
    actors: dict[str, tuple[str, Actor]] = {}
    ignored, twice = [], {}
    for place, document, raw in documents:
        someone = document.type in _PEOPLE or (document.items and document.type not in ("vehicle", "party"))
        if not someone or (len(documents) > 1 and not (document.system or document.data or document.type)):
            ignored.append(Words("{name} (no character or creature)", name=document.name or place))
            continue
        actor, key = _decoded(raw, Actor, place), names.key(document.name[: limits.NOTE])
        if actors.pop(key, None):
            twice[key] = Words(
                "{name} is in the file more than once, and the later one is taken.", name=actor.name
            )
        actors[key] = place, actor
    if not actors:
        raise Refusal("That file holds no Foundry actors. Send an actor's export, or a compendium of actors.")
    return ActorFile(dict(actors.values()), list(ignored), list(twice.values()))


def located(refusal: Refusal, place: str, actor: Actor) -> Refusal:
    """Return the refusal, led by the actor's position and name."""
    return refusal.at(Verbatim("{place} ({name})", place=place, name=actor.name))


def _live_documents(text: str) -> list[tuple[Words, _Document, msgspec.Raw]]:
    """Return the live documents. In a compendium, a later line replaces or deletes one with its id."""
    raws = list(_raw_documents(text))
    kept: dict[str | int, tuple[Words, _Document, msgspec.Raw]] = {}
    for number, raw in enumerate(_within_limit(raws), 1):
        place = Words("Actor {number}", number=number) if len(raws) > 1 else Words("The actor")
        document = _decoded(raw, _Document, place)
        if document.format:
            raise Refusal("That is a campaign export. Use `/campaign import`.")
        kept.pop(document.id or number, None)
        if not (document.deleted or document.index or document.name == _FOLDER):
            kept[document.id or number] = place, document, raw
    within = _within_limit([raw for _, document, _ in kept.values() for raw in document.actors or ()])
    found = [entry for entry in kept.values() if entry[1].actors is None]
    for number, raw in enumerate(within, 1):
        place = Words("The adventure's actor {number}", number=number)
        found.append((place, _decoded(raw, _Document, place), raw))
    return found


def _raw_documents(text: str) -> Iterator[msgspec.Raw]:
    try:
        if text.lstrip().startswith("["):
            yield from msgspec.json.decode(text, type=list[msgspec.Raw])
        else:
            yield from msgspec.json.Decoder(msgspec.Raw).decode_lines(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("That is not a whole Foundry actor or compendium: {error}.", error=error) from None


def _within_limit(raws: list[msgspec.Raw]) -> list[msgspec.Raw]:
    if len(raws) > workbook.ROWS:
        raise Refusal("A compendium can have {most} entries at most.", most=figure(workbook.ROWS))
    return raws


def _decoded(raw: msgspec.Raw, kind: type[T], place: Words) -> T:
    try:
        return msgspec.json.decode(raw, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("that is not a whole Foundry actor: {error}.", error=error).at(place) from None
