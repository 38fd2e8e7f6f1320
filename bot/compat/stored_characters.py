"""Reads a character as format 1 or format 2 stored one."""

from typing import Any

from msgspec import convert, json, structs, to_builtins

from bot.rules.base.edition_state import revive
from bot.rules.base.value import Value
from bot.rules.chart.state import Effect
from bot.rules.flat_records import FlatEncounter, FlatTrial
from bot.rules.model.character import Character, LastTest, linked
from bot.rules.model.events import IP
from bot.rules.model.insanity_state import Disorders, InsanityPoints
from bot.rules.model.traits import Trait


class FlatEffect(Value, frozen=True):
    name: str
    rounds_left: int


def _effect(flat: FlatEffect | None) -> Effect:
    return Effect(flat.name, flat.rounds_left) if flat else Effect()


class FlatLastTest(Value, frozen=True):
    trial: FlatTrial
    ip: int
    due: bool
    effect: FlatEffect | None
    encounter: FlatEncounter | None

    def read(self, owed: int) -> LastTest:
        encounter = self.encounter.read() if self.encounter else None
        gains = {IP: self.ip} if self.ip else {}
        last = LastTest(trial=self.trial.read(), gains=gains, encounter=encounter)
        return last.holding(_effect(self.effect), InsanityPoints(due=self.due), Disorders(owed=owed))


class FlatCharacter(Value, frozen=True):
    id: int
    name: str
    profile: dict[str, int]
    owner: int | None = None
    traits: tuple[Trait, ...] = ()
    away: bool = False
    fate: int = 0
    insanity: int = 0
    lifetime: int = 0
    due: bool = False
    owed: int = 0
    disorders: tuple[str, ...] = ()
    out: bool = False
    effect: FlatEffect | None = None
    encounters: tuple[FlatEncounter, ...] = ()
    waiting: tuple[FlatTrial, ...] = ()
    last_test: FlatLastTest | None = None

    def read(self) -> Character:
        character = Character(
            **{
                name: getattr(self, name)
                for name in ("id", "name", "profile", "owner", "traits", "away", "fate", "out")
            },
            encounters=tuple(met.read() for met in self.encounters),
            waiting=tuple(trial.read() for trial in self.waiting),
            last_test=self.last_test.read(self.owed) if self.last_test else None,
        )
        return _with_insanity(character.holding(_effect(self.effect)), structs.asdict(self))


def upgraded(text: str, columns: dict[str, int]) -> Character:
    """Return the character in older JSON. `columns` has the points, where a row keeps them apart."""
    fields = json.decode(text) | columns
    if "format" not in fields:
        return convert(fields, FlatCharacter, dec_hook=revive).read()
    test = fields.get("last_test")
    while test:
        test["own"] = [*test.get("own", ()), *to_builtins(_insanity(test))]
        test = test.get("earlier")
    return _with_insanity(convert(fields | {"format": 3}, Character, dec_hook=revive), fields)


def _insanity(fields: dict[str, Any]) -> tuple[InsanityPoints, Disorders]:
    points = InsanityPoints(fields.get("insanity", 0), fields.get("lifetime", 0), fields.get("due", False))
    return points, Disorders(tuple(fields.get("disorders", ())), fields.get("owed", 0))


def _with_insanity(character: Character, fields: dict[str, Any]) -> Character:
    """Add the track, and give each open test the points and disorders that stood before it."""
    held, disorders = _insanity(fields)
    character, tests = character.holding(held, disorders), []
    for test in character.last_test.chain if character.last_test else ():
        gained = test.gains.get(IP, 0)
        held = InsanityPoints(
            held.points - gained, held.lifetime - max(gained, 0), test.of(InsanityPoints).due
        )
        tests.append(test.holding(held, disorders.but(owed=test.of(Disorders).owed)))
    return character.but(last_test=linked(tests))


def as_format_2(character: Character) -> bytes:
    """Return the JSON that release 2 had for the character. Its spending buttons carry a checksum of that."""

    def flat(holder: Character | LastTest, before: str) -> dict[str, Any]:
        held, disorders = holder.of(InsanityPoints), holder.of(Disorders)
        track: dict[str, Any] = {"due": held.due, "owed": disorders.owed}
        if isinstance(holder, Character):
            track = {
                "insanity": held.points,
                "lifetime": held.lifetime,
                **track,
                "disorders": disorders.names,
            }
        fields = to_builtins(holder.holding(InsanityPoints(), Disorders()), enc_hook=str) | track
        for link in ("last_test", "earlier"):
            if test := getattr(holder, link, None):
                fields[link] = flat(test, "spent")
        order = list(holder.__struct_fields__)
        order[order.index(before) : order.index(before)] = track
        return {name: fields[name] for name in order if name in fields and (name not in track or track[name])}

    return json.encode({"format": 2, **flat(character, "notes")})
