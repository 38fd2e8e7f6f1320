"""The sums for Broken and Fatigued."""

from bot.rules.base import limits
from bot.rules.fourth_edition.state import Fatigue, SceneState
from bot.rules.model import Character

FROM_CLOSING = 1  # a failed test as the source comes closer
BY_HIDING = 1


def cost(broken: int, fatigued: int) -> int:
    """Return the penalty on tests. Only the larger of Broken and Fatigued counts."""
    return 10 * max(broken, fatigued)


def from_terror(rating: int, passed: bool, levels: int) -> int:
    return 0 if passed else rating + max(-levels, 0)


def rallied(passed: bool, levels: int) -> int:
    return 1 + levels if passed else 0


def after_losing(broken: int, fatigued: int, lost: int) -> tuple[int, int]:
    """Return the Broken and Fatigued that are left. Losing the last Broken gives a Fatigued."""
    return max(broken - lost, 0), min(fatigued + (0 < broken <= lost), limits.STACKS)


def stacks(character: Character) -> tuple[int, int]:
    return character.of(SceneState).broken, character.of(Fatigue).stacks


def penalty(character: Character) -> int:
    return cost(*stacks(character))


def with_stacks(character: Character, broken: int, fatigued: int) -> Character:
    nerve = character.of(SceneState).but(broken=min(broken, limits.STACKS))
    return character.holding(
        nerve if broken else nerve.but(engaged=False, hiding=False, recovery=0), Fatigue(fatigued)
    )


def gaining(character: Character, gained: int) -> Character:
    broken, fatigued = stacks(character)
    return with_stacks(character, broken + gained, fatigued)


def losing(character: Character, lost: int) -> Character:
    return with_stacks(character, *after_losing(*stacks(character), lost))
