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
from bot.rules.interface.registry import RULE_SETS, tracks
from bot.rules.model.bestiary import Bestiary, Dread
from bot.rules.model.campaign import Campaign
from bot.rules.model.families import FAMILIES
from bot.rules.model.nature import EXPOSURES, SIZES, SPECIES
from bot.rules.model.profile import STATS
from bot.rules.model.traits import TRAITS
from bot.rules.text import vocabulary
from bot.storage.database import Database, parse_url
from bot.ui.controls import Verb
from bot.words import NAMES

FILE = LOCALES / f"{ENGLISH}.po"
_COMMAND_NOTE = "Shown in Discord's command list. At most 100 characters."
_HEADINGS = ("scores", "secondary", "filler", "party", "bestiary", "qualifiers", "blanks", "marks")
_TYPED_WORDS = ("me", "party", "none", "parry")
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
    """Return `en.po`, sorted and without line numbers, so that it changes only where the words do."""
    sources, catalogue = _sources(), Catalog()
    notes, listed, typed = notes_in(sources.values()), set(_commands()), list(_spelling_entries())
    notes |= {mark: {_COMMAND_NOTE} for mark, _ in listed} | {mark: {note} for mark, _, note in typed}
    for mark, file in sorted({*marks_in(sources), *_terms(), *listed, *(entry[:2] for entry in typed)}):
        id = (mark.text, mark.plural) if mark.plural else mark.text
        comments = sorted(notes.get(mark, ()))
        catalogue.add(id, locations=[(file, 0)], auto_comments=comments, context=mark.context or None)
    return others.written(_HEADER, catalogue, 2)


def _sources() -> dict[str, str]:
    package = LOCALES.parent
    files = sorted(package.rglob("*.py"))
    return {file.relative_to(package.parent).as_posix(): file.read_text("utf-8") for file in files}


def _spelling_entries() -> Iterator[tuple[Mark, str, str]]:
    """Yield the optional entries that list what people may type, each with its file and note."""
    creatures = [creature.name for creature in Bestiary().creatures.values()]
    words = [*TRAITS, *SPECIES, *FAMILIES, *_TYPED_WORDS]
    for file, names in (
        ("bot/rules/model/bestiary.toml", creatures),
        ("bot/rules/text/translated_input.py", words),
    ):
        for name in names:
            yield Mark(name, context=SPELLINGS), file, "Other ways to type it, if any."
    file, english = "bot/rules/text/vocabulary.toml", vocabulary.languages()["en"]
    for section in _HEADINGS:
        for meaning, spellings in english[section].items():
            note = f"In a file or a profile, like: {spellings}"
            yield Mark(meaning, context=f"{HEADINGS} {section}"), file, note
    for score in _CHANGING:
        note = "Only where one edition's book gives it other letters, or another score's."
        yield Mark(score, context=f"{HEADINGS} {vocabulary.OTHER_EDITION}"), file, note


def _terms() -> Iterator[tuple[Mark, str]]:
    """Yield the names that are stored in English and reach `Term` as values, each with its file."""
    chart = chart_file.built_in()
    rows = [text for row in chart.rows for text in (row.name, row.movement, row.combat)]
    creatures = [creature.name for creature in Bestiary().creatures.values()]
    terms: list[tuple[str, list[str]]] = [
        ("bot/rules/model/profile.py", list(STATS)),
        ("bot/rules/model/traits.py", list(TRAITS)),
        ("bot/rules/model/nature.py", [*SPECIES, *SIZES, *EXPOSURES]),
        ("bot/rules/model/families.toml", list(FAMILIES)),
        ("bot/rules/model/bestiary.toml", [*creatures, *get_args(Dread)]),
        ("bot/rules/chart/chart.toml", [chart.name, *rows]),
        ("bot/cogs/presses.py", [action_of(verb) for verb in Verb]),
    ]
    for rules in RULE_SETS.values():
        terms.append((_file_of(rules), [condition.name for condition in rules(Campaign()).conditions()]))
    terms += [(_file_of(track), list(track.listed)) for track in tracks().values()]
    return ((Mark(name, context=NAMES), file) for file, names in terms for name in names if name)


def _commands() -> Iterator[tuple[Mark, str]]:
    for cog in asyncio.run(_loaded_cogs()):
        file = _file_of(type(cog))
        for command in cog.walk_app_commands():
            yield Mark(command.description, context=DESCRIPTIONS), file
            for option in command.parameters if isinstance(command, app_commands.Command) else ():
                yield Mark(option.description, context=DESCRIPTIONS), file
                choices = option.choices if option.name != "language" else []  # each names itself
                yield from ((Mark(choice.name, context=NAMES), file) for choice in choices)


async def _loaded_cogs() -> list[commands.Cog]:
    """Load the cogs into an idle client, because some choices are set only as a cog loads."""
    client = FearBot(Database(parse_url("sqlite:///never-opened.db")))
    for cog in COGS:
        await client.add_cog(cog(client.desk))
    return list(client.cogs.values())


def _file_of(owner: type) -> str:
    return f"{owner.__module__.replace('.', '/')}.py"
