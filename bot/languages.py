"""The languages, one for each file in `locales`, and the one in force in this task and its threads."""

import copy
import io
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from bot.words import FORMS, NAMES

ENGLISH = "en"
LOCALES = Path(__file__).parent / "locales"
# Contexts in a catalogue, besides those in `bot.words`.
DESCRIPTIONS = "description"  # of commands and options
SPELLINGS = "also typed"  # other ways to type a term, between commas
HEADINGS = "heading"  # and then a section of `vocabulary.toml`


class Language(NullTranslations):
    code = ENGLISH
    entries: dict[str, dict[str, str]] = {}  # those that have a context, by context


class _Translated(Language, GNUTranslations):
    _catalog: dict[object, str]
    _theirs: Callable[[], Collection[str]] = staticmethod(frozenset)

    def pgettext(self, context: str, message: str) -> str:
        found = self.entries.get(context, {}).get(message)
        is_theirs = found is not None and context in (NAMES, FORMS) and message in self._theirs()
        return message if found is None or is_theirs else found


_AS_WRITTEN = Language()
_in_force = ContextVar("language", default=_AS_WRITTEN)


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted({file.stem for file in LOCALES.glob("*.po")} - {ENGLISH}))


def nearest(locale: str) -> str:
    """Return the code of our language for a locale such as `es-419`, or else English's."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in codes()), ENGLISH)


@cache
def translation(code: str) -> Language:
    """Return the language with this code, or English if this host does not have it."""
    return compiled((LOCALES / f"{code}.po").read_bytes(), code) if code in codes()[1:] else _AS_WRITTEN


def compiled(po: bytes, code: str = "") -> Language:
    from babel.messages import mofile, pofile  # slow to import, and most commands of the host's never need it

    mo = io.BytesIO()
    mofile.write_mo(mo, pofile.read_po(io.BytesIO(po), abort_invalid=True))
    mo.seek(0)
    language = _Translated(mo)
    language.code, language.entries = code, {}
    for id in [id for id in language._catalog if isinstance(id, str) and "\x04" in id]:
        context, message = id.split("\x04")
        language.entries.setdefault(context, {})[message] = language._catalog.pop(id)
    return language


def current() -> Language:
    return _in_force.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _in_force.set(language)
    try:
        yield
    finally:
        _in_force.reset(token)


def switch_to(code: str, theirs: Callable[[], Collection[str]] = frozenset) -> None:
    """Switch language until `speaking` ends. `theirs` gives users' own names, which stay untranslated."""
    language = translation(code)
    if isinstance(language, _Translated):
        language = copy.copy(language)
        language._theirs = cache(theirs)
    _in_force.set(language)
