"""Hide from players every field of a value that is not marked as visible."""

from collections.abc import Container
from functools import cache
from operator import is_
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from msgspec import structs

T = TypeVar("T")
Public = Annotated[T, "public"]
IfSeen = Annotated[T, "if seen"]  # public, unless the source that it concerns is hidden


class Guarded:
    """A value with secret fields. Players see the default in place of any unmarked field."""

    __slots__ = ()

    @property
    def concerns(self) -> int | None:
        """Return the id of the source that this is about, or None to use that of its container."""
        return None


def known(value: T, hidden: Container[int], seen: bool = True) -> T:
    """Return the value as players may see it while these sources are hidden.

    Whatever holds no secret is returned itself, so that a view takes little memory.
    """
    held: Any = value
    if isinstance(value, Guarded):
        if (source := value.concerns) is not None:
            seen = source not in hidden
        kind: Any = type(held)
        blanks, nested = _plan(kind, seen)
        changes = (
            {name: blank for name, blank in blanks.items() if getattr(value, name) != blank} if blanks else {}
        )
        for name in nested:
            if (part := getattr(value, name)) and (veiled := known(part, hidden, seen)) is not part:
                changes[name] = veiled
        held = structs.replace(held, **changes) if changes else held
    elif isinstance(value, tuple):
        items = [known(item, hidden, seen) for item in value]
        held = value if all(map(is_, items, value)) else tuple(items)
    elif isinstance(value, dict):
        held = {key: known(item, hidden, seen) for key, item in value.items()}
    result: T = held
    return result


@cache
def _plan(kind: type[Any], seen: bool) -> tuple[dict[str, Any], list[str]]:
    """Return the defaults of the secret fields, and the visible fields that may hold more secrets."""
    hints, blanks, nested = get_type_hints(kind, include_extras=True), {}, []
    for field in structs.fields(kind):
        marks = getattr(hints[field.name], "__metadata__", ())
        if "public" in marks or (seen and "if seen" in marks):
            nested += [field.name] * _holds_guarded(hints[field.name])
        elif field.required:
            raise TypeError(f"{kind.__name__}.{field.name} is secret, so it needs a default")
        else:
            factory: Any = field.default_factory
            blanks[field.name] = factory() if callable(factory) else field.default
    return blanks, nested


def _holds_guarded(hint: Any) -> bool:
    return (isinstance(hint, type) and issubclass(hint, Guarded)) or any(map(_holds_guarded, get_args(hint)))
