"""Where each of release 1's fields went. Importing this makes them answer."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from bot.compat.release_1.events import Kind
from bot.rules.chart.moves import chart_of
from bot.rules.chart.state import Effect, effect_of
from bot.rules.flat_records import FlatEncounter, FlatTrial
from bot.rules.interface import registry
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, Encounter, LastTest, PendingTest
from bot.rules.model.event import Event
from bot.rules.model.events import IP
from bot.rules.second_edition.state import state_of

__all__: list[str] = []


def _went(
    kind: type, name: str, read: Callable[[Any], Any], write: Callable[[Any, Any], Any] | None = None
) -> None:
    former = kind.__dict__[name]
    former.read, former.write = read, write


def _went_flat(kind: type, flat: Callable[[Any], Any], name: str) -> None:
    _went(
        kind,
        name,
        lambda value: getattr(flat(value), name),
        lambda value, new: flat(value).but(**{name: new}).read(),
    )


for _name in ("state", "approached", "engaged", "causes", "modifier", "paid"):
    _went_flat(Encounter, FlatEncounter.of, _name)
for _name in ("causes", "rating"):
    _went_flat(PendingTest, FlatTrial.of, _name)
for _holder in (Character, LastTest):
    _went(_holder, "effect", effect_of, lambda holder, effect: holder.holding(effect or Effect()))
_went(Encounter, "grips", lambda met: state_of(met) != "faced")
_went(
    LastTest,
    "ip",
    lambda last: last.gains.get(IP, 0),
    lambda last, ip: last.but(gains={IP: ip} if ip else {}),
)
_went(Campaign, "chart", chart_of)


def _as_kind(event: Event, kind: str) -> Event:
    return next(k for k in registry.kinds() if k.__struct_config__.tag == kind)(event.character, event.source)


def _kind(event: Event) -> str:
    tag = str(event.__struct_config__.tag)
    return Kind(tag) if tag in list(Kind) else tag


def _went_by_stored_name(stored: str, default: object) -> None:
    """Each kind stores its own fields under format 1's names."""

    def field(event: Event) -> str:
        return next((field.name for field in structs.fields(event) if field.encode_name == stored), "")

    def write(event: Event, new: object) -> Event:
        return event.but(**{field(event): new}) if field(event) else event

    _went(Event, stored, lambda event: getattr(event, field(event), default), write)


_went(Event, "kind", _kind, _as_kind)
for _name, _default in {"result": "", "count": 0, "ip": 0, "note": "", "working": None}.items():
    _went_by_stored_name(_name, _default)
