"""Split a list of talents, or a few sentences of special rules, into talents."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bot import languages
from bot.rules.base import Value, limits
from bot.rules.text import names, vocabulary

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_BULLETS, _ANDS = "•·●▪◦‣\n!", "(?:and|&|und|et|y|i|oraz)"
_STOP = re.compile(rf"(?:[{_BULLETS}]|(?<!\bvs)(?<!\bimm)\.(?![0-9]))(?![^(]*\))", re.I)
_PHRASE = re.compile(r"(?:[^,;/|()]|\([^()]*\))+")
AND = re.compile(rf" {_ANDS} (?![^(]*\))")
_BRACKETS = re.compile(r"\(([^()]*)\)")
# Straight after the name, or after its brackets. A word that follows it may be a unit.
_LEVEL = re.compile(
    r"(?: ?\([^()0-9]*\))?[ :(]*(?:(?P<before>[^\W\d_]+) ?)?\+?(?P<level>[0-9]{1,9})"
    r"(?![0-9%'\"”]|[.,][0-9])(?: ?(?P<after>[^\W\d_]+))?"
)
_BETWEEN = re.compile(rf"[,;/|.{_BULLETS}]| {_ANDS} ")
MOST, LONGEST = 100, 2000
_CAUSES = ("fear", "terror")


class Talent(Value, frozen=True):
    text: str
    meaning: str | None = None  # in the vocabulary's `items`
    level: int | None = None  # the 2 of Fear 2, or of Luck taken twice
    detail: str = ""  # the Undead of Fearless (Undead), or the Large of Size (Large)
    prose: bool = False  # it says more than could be read, such as whom it frightens


def named(text: str) -> Talent:
    """Read one talent, such as `Fear 2` or `Fearless (Undead)`."""
    return _named(text[: limits.NOTE], languages.current().code)


def is_placeholder(detail: str) -> bool:
    """Return whether this only marks where a foe goes, as in `Hatred (Target)`."""
    return vocabulary.letters(detail) in vocabulary.anywhere("placeholders")


def is_too_long(text: str) -> bool:
    return len(text) > LONGEST or len(_BETWEEN.findall(text)) >= MOST


def listed(text: str) -> list[Talent]:
    """Return the talents in the text, up to any list of optional traits."""
    return [talent for sentence in _STOP.split(_before_options(text)) for talent in _in_sentence(sentence)]


@lru_cache(maxsize=1024)  # a compendium repeats a few hundred
def _named(text: str, _language: str) -> Talent:
    text = names.tidy(text)
    name = re.split(r"[(:0-9]|\s[x×]\s?[0-9]", text)[0]
    brackets = _BRACKETS.search(text)
    detail = brackets[1].strip() if brackets and not brackets[1].strip().isdecimal() else ""
    if meaning := vocabulary.meaning("items", text):
        return Talent(text, meaning)
    if not (meaning := vocabulary.meaning("items", name)):
        first, _, rest = text.replace(":", " ").partition(" ")
        if vocabulary.meaning("items", first) in ("size", "corruption"):  # Size Large
            meaning, detail = vocabulary.meaning("items", first), rest
        elif caused := _read_causes_sentence(text):
            return caused
    level = _level(text[len(name) :])
    unread = meaning in _CAUSES and not level and bool(re.search("[0-9]", text.replace("0", "")))
    return Talent(text, meaning, level, detail or text.partition(":")[2].strip(), unread)


def _read_causes_sentence(text: str) -> Talent | None:
    """Read a sentence such as `Wights cause fear in the living`."""
    words = list(_WORD.finditer(text))
    for at, word in enumerate(words):
        if (mark := _mark(word[0])) in ("no", "spared"):
            break
        if mark == "causes":
            what = next((w for w in words[at + 1 : at + 3] if _mark(w[0]) != "particle"), None)
            if what and (meaning := vocabulary.meaning("items", what[0])) in _CAUSES:
                rest = text[what.end() :]
                return Talent(text, meaning, _level(rest), prose=bool(at or _WORD.search(rest)))
    return None


def _level(text: str) -> int | None:
    if not (found := _LEVEL.match(text.replace("×", "x"))):
        return None
    before, after = found["before"], found["after"]
    if before and before != "x" and vocabulary.meaning("bestiary", before) != "rating":
        return None
    return int(found["level"]) if not after or after == "x" or _mark(after) == "particle" else None


@lru_cache(maxsize=4096)
def _mark(word: str) -> str | None:
    return vocabulary.anywhere("marks").get(vocabulary.letters(word))


def _before_options(text: str) -> str:
    outside = _BRACKETS.sub(lambda found: " " * len(found[0]), text)
    return next((text[: w.start()] for w in _WORD.finditer(outside) if _mark(w[0]) == "optional"), text)


def _in_sentence(text: str) -> Iterator[Talent]:
    """Yield a sentence's talents. In `Immune to poison, fear and terror`, the last two get no meaning."""
    spared, last = False, ""
    for phrase in _PHRASE.findall(text):
        for at, part in enumerate(filter(vocabulary.letters, AND.split(phrase))):
            talent, words = named(part), _WORD.findall(part)
            runs_on = spared and (at or part.strip()[0].islower() or named(last).meaning in _CAUSES)
            bare = talent.meaning in _CAUSES and len(words) == 1 and not talent.level
            optional = any(_mark(inside) == "optional" for inside in _BRACKETS.findall(part))
            yield Talent(talent.text) if optional or (runs_on and bare) else talent
            if not runs_on:
                spared = not talent.meaning and any(_mark(word) == "spared" for word in words)
            last = words[-1] if words else ""
