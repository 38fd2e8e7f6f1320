"""The English catalogue, which every other language starts from."""

import asyncio
from collections.abc import Iterator
from typing import get_args

from babel.messages import Catalog
from discord import app_commands
from discord.ext import commands

from bot.catalogue import others
from bot.catalogue.marks import Mark, marks_in
from bot.catalogue.notes import notes_in
from bot.client import COGS, FearBot
from bot.cogs.presses import action_of
from bot.languages import DESCRIPTIONS, ENGLISH, HEADINGS, LOCALES, SPELLINGS
from bot.rules.chart import file as chart_file
from bot.rules.interface import Track, source_of
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Bestiary, Campaign, Dread, Event
from bot.rules.model.families import FAMILIES
from bot.rules.model.nature import EXPOSURES, SIZES, SPECIES
from bot.rules.model.profile import STATS
from bot.rules.model.traits import TRAITS
from bot.rules.text import skills, vocabulary
from bot.service.core.secrecy import UNSEEN
from bot.storage.database import Database, parse_url
from bot.ui.controls import Verb
from bot.words import FORMS, NAMES, THE_FOE

FILE = LOCALES / f"{ENGLISH}.po"
_COMMAND_NOTE = "Shown in Discord's command list. At most 100 characters."
_HEADINGS = ("scores", "secondary", "filler", "party", "bestiary", "qualifiers", "blanks", "marks")
_TYPED_WORDS = ("me", "party", "none", "parry")
_SKILLS = (*skills.KNOWN, *skills.SPECIALISED)
_CHANGING = ("S", "T", "I", "Ag", "Dex", "Int", "SB", "TB")  # scores whose letters some editions swap

# Not Babel's, whose dates would change the file at every run.
_HEADER = rb"""# Written by `python -m bot.catalogue`. Never edit it: the English is in the source.
msgid ""
msgstr ""
"Language: en\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""


def written() -> bytes:
    """Return `en.po`, sorted and without source paths, so that it changes only where the words do."""
    sources, catalogue = _sources(), Catalog()
    notes, listed, typed = notes_in(sources.values()), set(_commands()), dict(_spelling_entries())
    typed |= dict(_form_entries())
    notes |= {mark: {_COMMAND_NOTE} for mark in listed} | {mark: {note} for mark, note in typed.items()}
    for mark in sorted({*(mark for mark, _ in marks_in(sources)), *_terms(), *listed, *typed}):
        id = (mark.text, mark.plural) if mark.plural else mark.text
        catalogue.add(id, auto_comments=sorted(notes.get(mark, ())), context=mark.context or None)
    return others.written(_HEADER, catalogue, 2)


def _sources() -> dict[str, str]:
    package = LOCALES.parent
    files = sorted(package.rglob("*.py"))
    return {file.relative_to(package.parent).as_posix(): file.read_text("utf-8") for file in files}


def _creatures() -> list[str]:
    return [creature.name for creature in Bestiary().creatures.values()]


def _spelling_entries() -> Iterator[tuple[Mark, str]]:
    """Yield the optional entries that list what people may type, each with its note."""
    for name in (*_creatures(), *TRAITS, *SPECIES, *FAMILIES, *_SKILLS, *_TYPED_WORDS):
        yield Mark(name, context=SPELLINGS), "Other ways to type it, if any."
    english = vocabulary.languages()["en"]
    for section in _HEADINGS:
        for meaning, spellings in english[section].items():
            yield Mark(meaning, context=f"{HEADINGS} {section}"), f"In a file or a profile, like: {spellings}"
    for score in _CHANGING:
        note = "Only where one edition's book gives it other letters, or another score's."
        yield Mark(score, context=f"{HEADINGS} {vocabulary.OTHER_EDITION}"), note


def _form_entries() -> Iterator[tuple[Mark, str]]:
    """Yield an entry for each name of ours that can be a source or a foe in a sentence."""
    for name in (*_creatures(), *FAMILIES, UNSEEN, THE_FOE, source_of(Event())):
        yield Mark(str(name), context=FORMS), "Each form in “no forms”, in that order, between semicolons."


def _terms() -> Iterator[Mark]:
    """Yield the names that are stored in English and reach `Term` as values."""
    chart = chart_file.built_in()
    names = [*STATS, *TRAITS, *SPECIES, *SIZES, *EXPOSURES, *FAMILIES, *_creatures(), *get_args(Dread)]
    names += [chart.name, *(text for row in chart.rows for text in (row.name, row.movement, row.combat))]
    names += [*map(action_of, Verb), *_SKILLS]
    for rules in RULE_SETS.values():
        played = rules(Campaign())
        names += [*(condition.name for condition in played.conditions()), *Track.of(played).listed]
    return (Mark(name, context=NAMES) for name in names if name)


def _commands() -> Iterator[Mark]:
    for cog in asyncio.run(_loaded_cogs()):
        for command in cog.walk_app_commands():
            yield Mark(command.description, context=DESCRIPTIONS)
            for option in command.parameters if isinstance(command, app_commands.Command) else ():
                yield Mark(option.description, context=DESCRIPTIONS)
                choices = option.choices if option.name != "language" else []  # each names itself
                yield from (Mark(choice.name, context=NAMES) for choice in choices)


async def _loaded_cogs() -> list[commands.Cog]:
    """Load the cogs into an idle client, because some choices are set only as a cog loads."""
    client = FearBot(Database(parse_url("sqlite:///never-opened.db")))
    for cog in COGS:
        await client.add_cog(cog(client.desk))
    return list(client.cogs.values())
