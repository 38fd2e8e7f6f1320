"""Getting away from Terror, or failing to."""

from collections.abc import Collection
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.interface import RuleSet, Step
from bot.rules.model import Character, Encounter, ref
from bot.rules.model.events import EffectSet
from bot.rules.second_edition.events import Escaped
from bot.rules.second_edition.state import IN_SIGHT, TERROR, State, put_in, state_of
from bot.words import Term, Words


class _Fleeing(Move):
    states: ClassVar[tuple[State, ...]] = TERROR
    nobody = Words("Nobody is running from it.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return any(met.source in sources and state_of(met) in self.states for met in character.encounters)


class OutOfSight(_Fleeing):
    key, label = "out-of-sight", Words("Out of sight")
    states = IN_SIGHT
    gm_only = Words("Only a GM can say who is out of sight.")

    def meant(self, rules: RuleSet, characters: list[Character], asked: Asked) -> list[Character]:
        running = [character for character in characters if _fled(character, asked)]
        if not running:
            raise Refusal("Nobody is running from it, and out of sight ends only Terror and being Unsettled.")
        return running

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        fled = _fled(character, asked)
        if not fled:
            raise Refusal(
                "{name} is not Terrified by it, and out of sight ends only Terror and being Unsettled.",
                name=character.name,
            )
        events = (Escaped(ref(character), play.source_ref(met.source)) for met in fled)
        return Step(put_in("faced", character, (met.but(lapsed=True) for met in fled)), *events)


class Cornered(_Fleeing):
    key, label = "cornered", Words("Cornered")
    gm_only = Words("Only a GM can say who is cornered.")

    def offered(self, rules: RuleSet, characters: list[Character], sources: Collection[int | None]) -> bool:
        faced = (met for character in characters if not character.out for met in character.encounters)
        return any(met.source in sources and state_of(met) == "terrified" for met in faced)

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        if character.out:
            raise Refusal("{name} is out of the scene.", name=character.name)
        before, after = reversed(TERROR) if asked.undo else TERROR
        changed = [met for met in character.encounters if state_of(met) == before]
        if not changed:
            raise Refusal("{name} is not {state}.", name=character.name, state=Term(before.title()))
        return Step(put_in(after, character, changed), EffectSet(ref(character), condition=after.title()))


def _fled(character: Character, asked: Asked) -> list[Encounter]:
    running = (met for met in character.encounters if state_of(met) in IN_SIGHT)
    return [met for met in running if not asked.source or met.source == asked.source.id]
