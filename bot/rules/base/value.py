from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """An immutable value. Its field names and defaults are a stored format: add, never rename."""

    def but(self, **changes: Any) -> Self:
        """mypy checks the changes against the fields, through `.ci/mypy_but.py`."""
        return msgspec.structs.replace(self, **changes)


class _ReshapedType(msgspec.StructMeta):
    """`bot.compat` teaches this the arguments that earlier releases took."""


class Reshaped(Value, frozen=True, metaclass=_ReshapedType):
    """A value whose fields have moved since a release."""
