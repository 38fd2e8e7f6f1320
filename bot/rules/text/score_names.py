"""The full name of each score, such as Weapon Skill for WS."""

from bot.rules.text import skills
from bot.words import Words

_NAMES = {
    "M": Words("Movement"),
    "WS": Words("Weapon Skill"),
    "BS": Words("Ballistic Skill"),
    "S": Words("Strength"),
    "T": Words("Toughness"),
    "W": Words("Wounds"),
    "I": Words("Initiative"),
    "Ag": Words("Agility"),
    "A": Words("Attacks"),
    "Dex": Words("Dexterity"),
    "Ld": Words("Leadership"),
    "Int": Words("Intelligence"),
    "CL": Words("Cool"),
    "WP": Words("Will Power"),
    "Fel": Words("Fellowship"),
    "End": Words("Endurance"),
    "parry": Words("Parry"),
}


def full_name(stat: str) -> Words:
    return _NAMES.get(stat) or skills.term(stat)
