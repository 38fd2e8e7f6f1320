from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """An immutable value. Its field names and defaults are a stored format: add, never rename."""

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed. `.ci/mypy_but.py` type-checks them."""
        return msgspec.structs.replace(self, **changes)


class _ReshapedType(msgspec.StructMeta):
    """The metaclass through which `bot.compat` accepts the arguments of earlier releases."""


class Reshaped(Value, frozen=True, metaclass=_ReshapedType):
    """A value whose fields have moved since a release."""
