"""Lets a value answer to fields that it had in an earlier release, out of mypy's sight."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from msgspec import StructMeta, structs

from bot.rules.base.value import Reshaped


class Former:
    """A field that has moved. `write` returns a copy of the value with the field changed."""

    def __init__(
        self, read: Callable[[Any], Any] = repr, write: Callable[[Any, Any], Any] | None = None
    ) -> None:
        self.read, self.write = read, write

    def __get__(self, value: Any, kind: type | None = None) -> Any:
        return self if value is None else self.read(value)


def _signature(cls: Any) -> Signature:
    now: Signature = vars(StructMeta)["__signature__"].__get__(cls)
    order = vars(cls).get("RELEASED", ())
    later = [name for name, member in vars(cls).items() if isinstance(member, Former) and name not in order]
    return now.replace(
        parameters=[
            *(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in order),
            *(
                p.replace(kind=p.KEYWORD_ONLY) if order else p
                for n, p in now.parameters.items()
                if n not in order
            ),
            *(Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in later),
        ]
    )


def _construct(cls: Any, *values: Any, **named: Any) -> Any:
    order = cls.__dict__.get("RELEASED")  # the arguments in the order that a release took them
    if order is None or (not values and cls.FIELDS.issuperset(named)):
        return StructMeta.__call__(cls, *values, **named)
    named.update(zip(order[: len(values)], values, strict=True))
    # In the release's order, since an event's kind must be written before its other fields.
    ordered = [name for name in dict.fromkeys((*order, *named)) if name in named]
    former = {name: named.pop(name) for name in ordered if isinstance(vars(cls).get(name), Former)}
    return StructMeta.__call__(cls, **named).but(**former)


def _but(self: Any, **changes: Any) -> Any:
    try:
        return structs.replace(self, **changes)
    except TypeError:
        for name, new in changes.items():
            write = getattr(getattr(type(self), name, None), "write", None)
            self = write(self, new) if write else structs.replace(self, **{name: new})
        return self


def reshape(kind: Any, order: str, /, **moved: Former) -> None:
    """Give a class its old fields, and the old order of its arguments."""
    kind.RELEASED, kind.FIELDS = tuple(order.split()), frozenset(kind.__struct_fields__)
    for name, former in moved.items():
        setattr(kind, name, former)


_reshaped: Any = Reshaped
type(_reshaped).__call__, type(_reshaped).__signature__, _reshaped.but = (
    _construct,
    property(_signature),
    _but,
)
