"""Check a translation for missing entries, wrong slots, lost markup and texts that are too long."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from bot.catalogue.marks import slots_of
from bot.languages import HEADINGS, SPELLINGS
from bot.ui.text import size
from bot.words import DIE, FORMS, GRAMMAR, NEUTRAL_FORMS, Grammar, forms_asked, neutral_forms

_LIMIT = re.compile(r"At most (\d+) characters")
_SPARE = re.compile(r"May also use \{(\w+)\}")
_CODE = re.compile(r"`[^`]*`")
_COMMAND = re.compile(r"(?<![\w/`])/[a-z][a-z-]+")
_DIE_LETTER = re.compile(r"(?<![^\W\d])[DdKkWw](?=[0-9]+(?:\b|k))")


def faults_in(language: Catalog, english: Catalog) -> Iterator[str]:
    for source in filter(lambda message: message.id, english):
        message = language.get(source.id, source.context)
        if message is None or message.id != source.id:
            yield f"missing: {source.id!r}"
        else:
            faults = [*faults_of(message, source, language.num_plurals), *_usage_faults(message, language)]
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
    if may_be_empty(source) or source.context == FORMS:
        return
    if not any(text.strip() for text in written):
        yield "empty"
    elif source.pluralizable and (len(written) != plurals or not all(text.strip() for text in written)):
        yield f"needs {plurals} plural forms"
    elif source.context == GRAMMAR:
        yield from _grammar_faults(written[0], str(source.id))
    else:
        yield from dict.fromkeys(fault for text in written for fault in _text_faults(text, source))


def _usage_faults(message: Message, language: Catalog) -> Iterator[str]:
    """Yield where an entry goes against its language's own `grammar` entries."""
    written, known = forms(message.string), neutral_forms(_grammar(language, NEUTRAL_FORMS))
    if message.context == FORMS and len(list(filter(str.strip, written[0].split("; ")))) != len(known):
        yield f"needs {len(known)} forms" if written[0] else "empty"
    elif message.context != GRAMMAR and not may_be_empty(message):
        if any(form.lower() not in known for text in written for _, form in forms_asked(text)[1]):
            yield "unknown form"
        die = _grammar(language, DIE)[0].lower()
        if any(letter.lower() != die for text in written for letter in _DIE_LETTER.findall(text)):
            yield "another language's dice"


def _grammar(language: Catalog, grammar: Grammar) -> str:
    entry = language.get(grammar.english, GRAMMAR)
    return str((entry and entry.string) or grammar.english)


def _code_in(text: str) -> list[str]:
    return sorted(_CODE.findall(_DIE_LETTER.sub("d", text)))


def _text_faults(text: str, source: Message) -> Iterator[str]:
    english, spare = forms(source.id), set(_SPARE.findall(" ".join(source.auto_comments)))
    try:
        # The singular may do without its count, where the English does.
        if slots_of(text) - spare not in map(slots_of, english):
            yield "slots differ"
        elif not source.context:
            plain, _ = forms_asked(text)
            plain.format(**dict.fromkeys(slots_of(plain), "text"))
    except ValueError:
        yield "broken braces"
    if all(_code_in(text) != _code_in(one) for one in english):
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
    if english == NEUTRAL_FORMS.english and not re.fullmatch(
        r"-|(?:[a-z]{2,}: [^{};]*\{\}[^{};]*(?:; |$))+", text
    ):
        yield "not a list of forms"
    if english.endswith(": -"):
        try:
            re.compile(text.partition(": ")[2])
        except re.error:
            yield "not a regular expression"
