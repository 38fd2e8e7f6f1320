"""Reads a character as format 1 or format 2 stored one."""

from bot.rules.base.value import Value
from bot.rules.chart.state import Effect
from bot.rules.flat_records import FlatEncounter, FlatTrial
from bot.rules.model.character import Character, LastTest
from bot.rules.model.events import IP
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
        last = LastTest(trial=self.trial.read(), gains=gains, encounter=encounter, due=self.due, owed=owed)
        return last.holding(_effect(self.effect))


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
        reshaped = ("effect", "encounters", "waiting", "last_test")
        return Character(
            **{name: getattr(self, name) for name in self.__struct_fields__ if name not in reshaped},
            encounters=tuple(met.read() for met in self.encounters),
            waiting=tuple(trial.read() for trial in self.waiting),
            last_test=self.last_test.read(self.owed) if self.last_test else None,
        ).holding(_effect(self.effect))
