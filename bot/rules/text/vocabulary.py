"""Look up what headings, scores and talents are called, in `vocabulary.toml` and the catalogues."""

import re
import tomllib
from functools import cache
from importlib import resources

from bot.languages import HEADINGS, translation
from bot.rules.base import limits
from bot.rules.text import names
from bot.rules.text.translated_input import meant

OTHER_EDITION = "scores in another edition"


def letters(text: str) -> str:
    """Return only the letters and digits of the text, without case or accents."""
    return re.sub(r"[\W_]", "", names.key(text[: limits.NOTE]))


@cache
def languages() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads((resources.files("bot.rules.text") / "vocabulary.toml").read_text("utf-8"))


@cache
def only(language: str, section: str) -> dict[str, str]:
    """Map each word of one section of one language, by its letters, to its meaning."""
    meanings = languages().get(language, {}).get(section, {})
    listed = [*meanings.items(), *translation(language).entries.get(f"{HEADINGS} {section}", {}).items()]
    pairs = [(word, meaning) for meaning, words in listed for word in words.split(",")]
    # Where only an accent tells two apart, as with the Polish Zw and Żw, the bare letters mean the plain one.
    return {letters(word): meaning for word, meaning in sorted(pairs, key=lambda pair: pair[0].isascii())}


def heading(text: str, language: str) -> str:
    """Return a heading's letters, or a synonym's where only an accent tells it from another score."""
    return _accented(language).get(re.sub(r"[\W_]", "", names.tidy(text).lower())) or letters(text)


@cache
def _accented(language: str) -> dict[str, str]:
    plain, listed = only(language, "scores"), translation(language).entries.get(f"{HEADINGS} scores", {})
    return {
        word.strip().lower(): other
        for score, words in listed.items()
        for word in words.split(",")
        for other in map(letters, words.split(","))
        if plain[letters(word)] != score == plain[other]
    }


def english_name(score: str) -> str:
    english = languages()["en"]
    return max((english["scores"] | english["secondary"])[score].split(", "), key=len).title()


@cache
def spoken(language: str, *sections: str) -> dict[str, str]:
    """Map the language's words and English's to their meanings. English wins; `collisions` corrects that."""
    sections = (OTHER_EDITION, *sections) if "scores" in sections else sections
    layers = (only(code, section) for code in (language, "en") for section in sections)
    return {word: meaning for layer in layers for word, meaning in layer.items()}


@cache
def anywhere(section: str) -> dict[str, str]:
    return {word: meaning for code in reversed(languages()) for word, meaning in only(code, section).items()}


def meaning(section: str, text: str) -> str | None:
    """Return what the text means in any language. Use it only for sections whose words never clash."""
    return anywhere(section).get(letters(text)) or meant(text[: limits.NOTE], languages()["en"][section])
