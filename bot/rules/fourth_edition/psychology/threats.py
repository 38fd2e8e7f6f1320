"""What one source means to one character, by their size and their traits."""

from typing import get_args

from bot.rules.fourth_edition.creatures import felt, size_of
from bot.rules.fourth_edition.state import GrudgeKind, Threat
from bot.rules.model import Character, traits


def level_against(character: Character, trait: str, threat: Threat) -> int:
    """Return the character's level of a trait that names a foe, or 0 if this source is not that foe."""
    return traits.level(character.traits, trait, threat.creature, threat.kin)


def is_the_source(character: Character, threat: Threat) -> bool:
    return bool(threat.character) and threat.character in (character.id, (character.npc or character).id)


def felt_by(character: Character, threat: Threat) -> tuple[int, int]:
    """Return the Terror and the Fear that the source causes in this character."""
    if threat.intimidating or is_the_source(character, threat):  # the first reaches only those who are picked
        return 0, 0
    terror, fear = felt(threat, size_of(character))
    return terror, max(fear, level_against(character, "phobia", threat))


def grudge_against(character: Character, threat: Threat) -> GrudgeKind | None:
    """Return the strongest of the character's Hatred, Animosity and Prejudice towards the source."""
    kinds: tuple[GrudgeKind, ...] = get_args(GrudgeKind) if character.traits else ()
    return next((kind for kind in kinds if level_against(character, kind, threat)), None)


def is_their_foe(character: Character, threat: Threat) -> bool:
    """Return whether a grudge or a phobia of the character's names the source."""
    return bool(grudge_against(character, threat) or level_against(character, "phobia", threat))
