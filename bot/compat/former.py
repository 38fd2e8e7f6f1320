"""Values whose fields have moved since release 1, and which still answer to the old ones.

A class names its old fields out of mypy's sight, so the product cannot use them.
`bot.compat.fields` says where each one went.
"""

from collections.abc import Callable
from functools import cache
from inspect import Parameter
from typing import TYPE_CHECKING, Any

from msgspec import StructMeta, structs

from bot.rules.base.value import Value

__all__: list[str] = []


class Former:
    read: Callable[[Any], Any]
    write: Callable[[Any, Any], Any]

    def __get__(self, value: Any, kind: type | None = None) -> Any:
        return self if value is None else self.read(value)


if TYPE_CHECKING:
    Reshaped = Value
else:

    class _TakesFormerFields(StructMeta):
        @property
        def __signature__(cls):
            now = super().__signature__
            order = cls.__dict__.get("RELEASED", ())
            former = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in order]
            rest = [
                p.replace(kind=p.KEYWORD_ONLY) if order else p
                for p in now.parameters.values()
                if p.name not in order
            ]
            return now.replace(parameters=former + rest)

        def __call__(cls, *values, **named):
            order = cls.__dict__.get("RELEASED")  # the arguments as release 1 took them
            if order is None or (not values and _fields(cls).issuperset(named)):
                return super().__call__(*values, **named)
            named.update(zip(order[: len(values)], values, strict=True))
            former = {name: named.pop(name) for name in order if name in named and _is_former(cls, name)}
            return super().__call__(**named).but(**former)

    class Reshaped(Value, frozen=True, metaclass=_TakesFormerFields):
        def but(self, **changes):
            try:
                return structs.replace(self, **changes)
            except TypeError:
                for name, new in changes.items():
                    if _is_former(type(self), name):
                        self = getattr(type(self), name).write(self, new)
                    else:
                        self = structs.replace(self, **{name: new})
                return self


def _is_former(kind: type, name: str) -> bool:
    return isinstance(getattr(kind, name, None), Former)


@cache
def _fields(kind: type[Value]) -> frozenset[str]:
    return frozenset(kind.__struct_fields__)
