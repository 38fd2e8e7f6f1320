"""The base class for data that only one rule set understands, and its decoding."""

from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import msgspec

from bot.rules.base.value import Reshaped, Value
from bot.rules.base.visibility import Guarded, Public


class _Polymorphic(Guarded):
    """msgspec hands a field of this type to `revive`, since it cannot know every rule set's classes."""

    __slots__ = ()


class EditionState(Value, _Polymorphic, frozen=True, tag_field="of"):
    """A rule set's own stored data. Subclasses need a `tag` ("<rules key>.<name>") and defaults."""

    lasting: ClassVar[bool] = False  # on a character, it outlasts the scene
    bookkeeping: ClassVar[bool] = False  # no state is drawn from it, so history's snapshots leave it out
    in_ledger: ClassVar[bool] = False  # a track's points and afflictions, which a campaign may keep private

    @property
    def rules(self) -> str:
        """The key of the rule set that it belongs to."""
        return _tag(type(self)).partition(".")[0]


if TYPE_CHECKING:
    Owned = EditionState
else:
    Owned = _Polymorphic

OwnKind = TypeVar("OwnKind", bound=EditionState)


class StateHolder(Reshaped, Guarded, frozen=True, kw_only=True):
    own: Public[tuple[Owned, ...]] = ()  # at most one of each class, and none that is all defaults

    def of(self, kind: type[OwnKind]) -> OwnKind:
        for value in self.own:
            if isinstance(value, kind):
                return value
        return kind()

    def holding(self, *values: EditionState) -> Self:
        latest = {type(value): value for value in (*self.own, *values)}
        held = [latest[kind] for kind in sorted(latest, key=_tag) if latest[kind] != kind()]
        return self.but(own=tuple(held))


def revive(_: type, fields: Any) -> EditionState:
    """Decode stored fields into the `EditionState` subclass that they name (a msgspec `dec_hook`)."""
    if not isinstance(fields, dict):
        raise TypeError("Expected `object`")
    value: EditionState = msgspec.convert(fields, _tagged(str(fields.get("of"))), dec_hook=revive)
    return value


@cache
def _tag(kind: type[EditionState]) -> str:
    return str(kind.__struct_config__.tag)


@cache
def _tagged(tag: str) -> type[EditionState]:
    kinds = EditionState.__subclasses__()
    for kind in kinds:
        if _tag(kind) == tag:
            return kind
        kinds += kind.__subclasses__()
    raise ValueError(f"Invalid value {tag!r}")
