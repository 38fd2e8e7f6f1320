"""Scores on one scale mean little on another, so a change of edition sets a character's aside."""

from typing import Annotated

from msgspec import Meta

from bot.rules.base import EditionState, Public, limits
from bot.rules.engine import sheet
from bot.rules.engine.play import Play
from bot.rules.model import Character, profile, sheet_values

_Score = Annotated[int, Meta(ge=0, le=limits.SCORE)]


class SetAside(EditionState, frozen=True, tag="common.set-aside"):
    lasting = bookkeeping = True
    scores: Public[dict[limits.Label, dict[limits.Label, _Score]]] = {}  # by scale


def change(play: Play, left: str, taken: str) -> None:
    """Set aside every character's scores for the scale that is left, and bring back those for the new."""
    for character in play.campaign.roster if left != taken else ():
        _rescale(play, character, left, taken)


def _rescale(play: Play, character: Character, left: str, taken: str) -> None:
    aside = dict(character.of(SetAside).scores)
    earlier = aside.pop(taken, {})
    back = {stat: score for stat, score in earlier.items() if stat in profile.STATS}
    if character.profile != back:
        aside[left] = character.profile
    sheet.edit(
        play,
        play.put(character.holding(SetAside(aside))),
        sheet_values.Sheet(scores=back, whole=True),
        character.owner,
    )
