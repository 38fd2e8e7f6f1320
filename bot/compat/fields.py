"""Where each of the earlier releases' fields went. Importing this makes them answer."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from bot.compat.former import Former, reshape
from bot.compat.release_1.events import Kind
from bot.rules.base.edition_state import EditionState
from bot.rules.chart.moves import chart_of
from bot.rules.chart.state import Effect, effect_of
from bot.rules.flat_records import FlatEncounter, FlatTrial
from bot.rules.interface import registry
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, Encounter, LastTest, PendingTest
from bot.rules.model.event import Event
from bot.rules.model.events import IP
from bot.rules.model.insanity_state import Disorders, InsanityPoints
from bot.rules.second_edition.state import state_of


def _flat(flat: Callable[[Any], Any], names: str) -> dict[str, Former]:
    def former(name: str) -> Former:
        return Former(
            lambda value: getattr(flat(value), name), lambda value, new: flat(value).but(**{name: new}).read()
        )

    return {name: former(name) for name in names.split()}


def _held(kind: type[EditionState], name: str) -> Former:
    return Former(
        lambda holder: getattr(holder.of(kind), name),
        lambda holder, new: holder.holding(holder.of(kind).but(**{name: new})),
    )


def _of_the_scene(name: str) -> Former:
    return Former(
        lambda campaign: getattr(campaign.here, name),
        lambda campaign, new: campaign.but(here=campaign.here.but(**{name: new})),
    )


def _as_kind(event: Event, kind: str) -> Event:
    return next(k for k in registry.kinds() if k.__struct_config__.tag == kind)(event.character, event.source)


def _kind(event: Event) -> str:
    tag = str(event.__struct_config__.tag)
    return Kind(tag) if tag in list(Kind) else tag


def _by_stored_name(stored: str, default: object) -> Former:
    """Each kind of event stores its own fields under format 1's names."""

    def field(event: Event) -> str:
        return next((field.name for field in structs.fields(event) if field.encode_name == stored), "")

    return Former(
        lambda event: getattr(event, field(event), default),
        lambda event, new: event.but(**{field(event): new}) if field(event) else event,
    )


_EFFECT = Former(effect_of, lambda holder, effect: holder.holding(effect or Effect()))
_DUE, _OWED = _held(InsanityPoints, "due"), _held(Disorders, "owed")
_STORED = {"result": "", "count": 0, "ip": 0, "note": "", "working": None}

reshape(
    Encounter,
    "source state approached engaged causes modifier paid",
    grips=Former(lambda met: state_of(met) != "faced"),
    **_flat(FlatEncounter.of, "state approached engaged causes modifier paid"),
)
reshape(PendingTest, "source causes rating modifier retest id", **_flat(FlatTrial.of, "causes rating"))
reshape(
    LastTest,
    "trial ip due effect encounter",
    ip=Former(lambda last: last.gains.get(IP, 0), lambda last, ip: last.but(gains={IP: ip} if ip else {})),
    effect=_EFFECT,
    due=_DUE,
    owed=_OWED,
)
reshape(
    Character,
    "id name profile owner traits away fate insanity lifetime due owed disorders out effect encounters "
    "waiting last_test",
    insanity=_held(InsanityPoints, "points"),
    lifetime=_held(InsanityPoints, "lifetime"),
    disorders=_held(Disorders, "names"),
    effect=_EFFECT,
    due=_DUE,
    owed=_OWED,
)
reshape(
    Campaign,
    "settings house_chart scene round characters sources creatures secrets last_id shown",
    chart=Former(chart_of),
    scene=_of_the_scene("id"),
    round=_of_the_scene("round"),
    sources=_of_the_scene("sources"),
    present=Former(lambda campaign: campaign.here.present),
)
reshape(
    Event,
    "kind character source result count ip note working",
    kind=Former(_kind, _as_kind),
    **{name: _by_stored_name(name, default) for name, default in _STORED.items()},
)
