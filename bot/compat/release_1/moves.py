"""Release 1 had a method on every rule set for each move. The product asks `RuleSet.move` instead."""

from bot.rules.base.dice import Dice
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.interface.step import Step
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character
from bot.rules.model.event import Ref
from bot.rules.model.scene import Source

__all__: list[str] = []


class FormerMoves:
    campaign: Campaign

    def move(self, key: str) -> Move:
        raise NotImplementedError

    @property
    def odds_horizon(self) -> str:
        return "at once" if self.campaign.settings.rules == "chart" else "until a pass"

    def approach(self, character: Character, source: Ref, dice: Dice) -> Step:
        return self._make("approach", character, dice, Asked(_source(source)))

    def engage(self, character: Character, source: Ref, dice: Dice, again: bool) -> Step:
        return self._make("engage", character, dice, Asked(_source(source), typed=again))

    def escape(self, character: Character, sources: dict[int, Ref | None]) -> Step:
        meant = character.but(encounters=tuple(met for met in character.encounters if met.source in sources))
        step = self._make("out-of-sight", meant, Dice(), Asked())
        return Step(character.meeting(*step.character.encounters), *step.events)

    def corner(self, character: Character, cornered: bool) -> Step:
        return self._make("cornered", character, Dice(), Asked(undo=not cornered))

    def _make(self, key: str, character: Character, dice: Dice, asked: Asked) -> Step:
        return self.move(key).make(Play(self.campaign, dice), character, asked)


def _source(named: Ref) -> Source:
    return Source(named.id, named.name, named.name)
