"""Match typed text to built-in terms in the current language, by its catalogue's words and endings."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import TypeVar

from bot import languages
from bot.languages import SPELLINGS
from bot.rules.text import names
from bot.words import NAMES, Grammar

T = TypeVar("T", bound=str)

_ARTICLES = Grammar(
    "a, an, the", "Words that may stand before a creature or a disorder, between commas, or - for none."
)
_ENDINGS = Grammar(
    "s, es",
    "Endings that tell a plural from its singular, or one gender from another, between commas. "
    "The longest that fits is cut from each word before two names are compared.",
)
_SHORTEST_STEM = 3


def meant(text: str, terms: Iterable[T]) -> T | None:
    """Return the term whose translation the text is, in the singular or the plural, or None."""
    if not languages.current().entries:
        return None
    return _stems(languages.current().code, tuple(terms)).get(_stem(languages.current().code, text))  # type: ignore[return-value]


def says(text: str, term: str) -> bool:
    """Return whether the text is exactly this term, such as `party`, in English or the current language."""
    return names.key(text) in (term, *names.translations(term))


def in_english(text: str, terms: Iterable[str]) -> str:
    """Return the text's key, with each of these terms that it holds put into English."""
    known = {form: names.key(term) for term in terms for form in names.translations(term)}
    if not known:
        return names.key(text)
    forms = (re.escape(form).replace(r"\ ", "[ _-]?") for form in sorted(known, key=len, reverse=True))
    plain = {_letters(form): term for form, term in known.items()}
    pattern = rf"(?<![\w-])(?:{'|'.join(forms)})(?![^\W\d]|-)"
    return re.sub(pattern, lambda found: plain[_letters(found[0])], names.key(text))


def aliases(terms: tuple[str, ...]) -> Mapping[str, str]:
    """Map the key of each translation to the key of its term."""
    return _aliases(languages.current().code, terms) if languages.current().entries else {}


def shown_as(text: str, terms: tuple[str, ...]) -> str | None:
    """Return the term that cards show as exactly this text in the current language, or None."""
    return _shown(languages.current().code, terms).get(names.key(text))


def stem(text: str) -> str:
    """Return the name without its article and endings, so that singular and plural compare equal."""
    return _stem(languages.current().code, text)


def without_article(text: str) -> str:
    return _article(languages.current().code).sub("", names.key(text))


def _letters(form: str) -> str:
    return re.sub("[ _-]", "", form)


def _forms(code: str, term: str) -> list[str]:
    entries = languages.translation(code).entries
    listed = [entries.get(NAMES, {}).get(term, ""), *entries.get(SPELLINGS, {}).get(term, "").split(",")]
    return [names.key(form) for form in listed if form.strip()]


@cache
def _aliases(code: str, terms: tuple[str, ...]) -> dict[str, str]:
    return {form: names.key(term) for term in terms for form in _forms(code, term)}


@cache
def _shown(code: str, terms: tuple[str, ...]) -> dict[str, str]:
    return {form: term for term in terms for form in _forms(code, term)[:1]}


@cache
def _stems(code: str, terms: tuple[str, ...]) -> dict[str, str]:
    return {_stem(code, form): term for term in terms for form in _forms(code, term)}


@lru_cache(maxsize=4096)
def _stem(code: str, text: str) -> str:
    words = re.split("[ -]", _article(code).sub("", names.key(text)))
    return " ".join(word[:_SHORTEST_STEM] + _ending(code).sub("", word[_SHORTEST_STEM:]) for word in words)


@cache
def _article(code: str) -> re.Pattern[str]:
    words = (word if word.endswith("'") else f"{word} " for word in _listed(_ARTICLES, code))
    return re.compile(f"^(?:{'|'.join(map(re.escape, words))})?(?:[0-9]+x? )?")


@cache
def _ending(code: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(map(re.escape, _listed(_ENDINGS, code)))})$")


def _listed(grammar: Grammar, code: str) -> list[str]:
    return [names.key(word) for word in grammar.of(languages.translation(code)).split(",")]
