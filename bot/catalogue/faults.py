"""Check a translation for missing entries, wrong slots, lost markup and texts that are too long."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from bot.catalogue.marks import slots_of
from bot.languages import HEADINGS, SPELLINGS
from bot.ui.text import size
from bot.words import GRAMMAR

_LIMIT = re.compile(r"At most (\d+) characters")
_CODE = re.compile(r"`[^`]*`")
_COMMAND = re.compile(r"(?<![\w/`])/[a-z][a-z-]+")


def faults_in(language: Catalog, english: Catalog) -> Iterator[str]:
    for source in filter(lambda message: message.id, english):
        message = language.get(source.id, source.context)
        if message is None or message.id != source.id:
            yield f"missing: {source.id!r}"
        else:
            faults = faults_of(message, source, language.num_plurals)
            yield from (f"{fault}: {source.id!r}" for fault in faults)
    for message in filter(lambda message: message.id, language):
        if english.get(message.id, message.context) is None:
            yield f"stale: {message.id!r}"


def may_be_empty(message: Message) -> bool:
    return (message.context or "").startswith((SPELLINGS, HEADINGS))


def forms(text: object) -> tuple[str, ...]:
    """Return a message's plural forms, or its one text, as a tuple."""
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def faults_of(message: Message, source: Message, plurals: int) -> Iterator[str]:
    written = forms(message.string)
    if message.fuzzy:
        yield "fuzzy"
    if may_be_empty(source):
        return
    if not any(text.strip() for text in written):
        yield "empty"
    elif source.pluralizable and (len(written) != plurals or not all(text.strip() for text in written)):
        yield f"needs {plurals} plural forms"
    elif source.context == GRAMMAR:
        yield from _grammar_faults(written[0], str(source.id))
    else:
        yield from dict.fromkeys(fault for text in written for fault in _text_faults(text, source))


def _text_faults(text: str, source: Message) -> Iterator[str]:
    english = forms(source.id)
    try:
        # The singular may do without its count, where the English does.
        if slots_of(text) not in map(slots_of, english):
            yield "slots differ"
        elif not source.context:
            text.format(**dict.fromkeys(slots_of(text), "text"))
    except ValueError:
        yield "broken braces"
    if all(sorted(_CODE.findall(text)) != sorted(_CODE.findall(one)) for one in english):
        yield "`code` differs"
    if not set(_COMMAND.findall(english[-1])) <= set(_COMMAND.findall(text)):
        yield "a /command is lost"
    if text.count("**") != english[-1].count("**"):
        yield "bold differs"
    for most in _LIMIT.findall(" ".join(source.auto_comments)):
        if size(text) > int(most):
            yield f"over {most} characters"


def _grammar_faults(text: str, english: str) -> Iterator[str]:
    if english[0].isdigit() and re.sub(r"\D", "", text) != re.sub(r"\D", "", english):
        yield "digits differ"
    if english.endswith(": -"):
        try:
            re.compile(text.partition(": ")[2])
        except re.error:
            yield "not a regular expression"
