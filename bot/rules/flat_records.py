"""Encounters and waiting tests as exports write them, with the chart's keys beside 2nd edition's."""

from typing import Literal

from msgspec import UNSET, UnsetType

from bot.rules.base import EditionState, Owned, StateHolder, Value, limits
from bot.rules.chart.state import Closing, Effect, FearRating
from bot.rules.model import (
    Campaign,
    Causes,
    Character,
    Disorders,
    Encounter,
    FearOrTerror,
    InsanityPoints,
    PendingTest,
)
from bot.rules.second_edition.state import FearState

State = Literal["faced", "exempt", "escaped", "unsettled", "frightened", "terrified", "helpless"]
Others = tuple[Owned, ...] | UnsetType


def others(holder: StateHolder) -> Others:
    """The own values that format 1 has no keys for."""
    flat = InsanityPoints | Disorders | Effect | Closing | FearRating | FearState | FearOrTerror
    return tuple(value for value in holder.own if not isinstance(value, flat)) or UNSET


def held(values: Others) -> tuple[EditionState, ...]:
    return () if values is UNSET else values


class FlatEncounter(Value, frozen=True, omit_defaults=False):
    source: limits.Tally  # 0 for none
    state: State = "faced"
    approached: bool = False
    engaged: bool = False
    causes: Causes = "fear"
    modifier: limits.Modifier = 0
    paid: bool = False
    own: Others = UNSET

    @classmethod
    def of(cls, met: Encounter) -> "FlatEncounter":
        grip, closing = met.of(FearState), met.of(Closing)
        state: State = "exempt" if met.exempt else "escaped" if met.lapsed else grip.state
        moves = closing.approached, closing.engaged
        return cls(met.source or 0, state, *moves, grip.causes, grip.modifier, grip.paid, others(met))

    def read(self) -> Encounter:
        state = self.state
        met = Encounter(source=self.source or None, exempt=state == "exempt", lapsed=state == "escaped")
        grip = FearState(
            "faced" if state == "exempt" or state == "escaped" else state,
            self.causes,
            self.modifier,
            self.paid,
        )
        return met.holding(*held(self.own), grip, Closing(self.approached, self.engaged))


class FlatTrial(Value, frozen=True, omit_defaults=False):
    source: limits.Tally
    causes: Causes = "fear"
    rating: limits.Rating = 0
    modifier: limits.Modifier = 0
    retest: bool = False
    id: limits.Tally = 0
    own: Others = UNSET

    @classmethod
    def of(cls, trial: PendingTest, campaign: Campaign | None = None) -> "FlatTrial":
        """With the campaign, the key that its edition has no use for is the source's, as it always was."""
        causes, rating = trial.of(FearOrTerror).causes, trial.of(FearRating).rating
        if campaign and not trial.retest and (source := campaign.here.sources.get(trial.source or 0)):
            if campaign.settings.rules == "2e":
                rating = source.rating or 0
            elif source.causes == "terror":
                causes = "terror"
        return cls(trial.source or 0, causes, rating, trial.modifier, trial.retest, trial.id, others(trial))

    def read(self) -> PendingTest:
        trial = PendingTest(
            source=self.source or None, modifier=self.modifier, retest=self.retest, id=self.id
        )
        return trial.holding(*held(self.own), FearOrTerror(self.causes), FearRating(self.rating))


def effect_columns(character: Character) -> dict[str, object]:
    """The `characters` table has the chart's effect in columns of its own, for a host to query."""
    effect = character.of(Effect)
    return {"effect": effect.name or None, "rounds_left": effect.rounds_left or None}


def with_effect(character: Character, name: str | None, rounds_left: int | None) -> Character:
    return character.holding(Effect(name or "", rounds_left or 0))
