"""Names as people type them: tidying, comparing and finding."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot import languages
from bot.errors import Refusal
from bot.rules.base import limits
from bot.words import NAMES, Term, Verbatim, Words, either, joined

T = TypeVar("T")

MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_FOLDS = str.maketrans(
    dict.fromkeys("’‘ʼ`´", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("–—", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Zero-width spaces and direction marks ride along with pasted text, and can reorder a card.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Return the name without case, accents or extra spaces, for comparing."""
    spelled_out = unicodedata.normalize("NFKD", tidy(name).casefold().translate(_FOLDS))
    return _ACCENTS.sub("", spelled_out)


def translations(term: str) -> list[str]:
    """Return the keys of a term's translation and other spellings in the current language."""
    entries = languages.current().entries
    if term not in entries.get(NAMES, ()):
        return []
    others = entries.get(languages.SPELLINGS, {}).get(term, "").split(",")
    return [key(form) for form in (entries[NAMES][term], *others) if form.strip()]


def keys(name: str) -> list[str]:
    """Return the keys that match a name. A built-in one has them in English and in the current language."""
    language = languages.current()
    if not (language.entries and isinstance(name, Words)):
        return [key(name)]
    return [
        key(name),
        key(name.render(str, language)),
        *(translations(name) if isinstance(name, Term) else ()),
    ]


def clean_text(text: str, what: Words, most: int) -> str:
    text = tidy(text)
    if len(text) > most:
        raise Refusal(
            "{what} can have {most} characters at most; that one has {count}.",
            what=what,
            most=most,
            count=len(text),
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Refusal("{what} cannot hold control characters.", what=what)
    return text


def clean_note(text: str | None) -> str:
    # A mention is a user id, and an id inside text could never be forgotten.
    return clean_text(MENTION.sub("@someone", text or ""), Words("A note"), limits.NOTE)


def clean_label(text: str) -> str:
    label = clean_text(text, Words("A name"), limits.NAME)
    if not key(label).strip():
        raise Refusal("A name cannot be blank.")
    if MENTION.search(label):
        raise Refusal("A name cannot hold a mention. Type the name itself.")
    return label


def clean_name(text: str) -> str:
    """Return a character's tidied name. Refuse one that has another meaning in the `who` option."""
    name = clean_label(text)
    if _between_commas(name) in ((), ("me",), ("party",)):
        raise Refusal("{name} has a meaning in `who`, so it cannot be a name.", name=name)
    return name


def _between_commas(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in key(text).split(",") if part.strip())


def split(text: str, known: Collection[str]) -> list[str]:
    """Split the text at commas. A known name that has a comma of its own stays whole, even half typed."""
    whole = {_between_commas(name): name for name in known if "," in key(name)}
    next_parts: dict[tuple[str, ...], list[str]] = {}
    for name_parts in whole:
        for count in range(1, len(name_parts)):
            next_parts.setdefault(name_parts[:count], []).append(name_parts[count])
    parts = [part for part in text.split(",") if part.strip()]
    keys, found, at = tuple(map(key, parts)), [], 0
    while at < len(parts):
        name, end, last = parts[at], at + 1, at + 1
        while last < len(parts) and (expected := next_parts.get(keys[at:last])):
            if keys[at : last + 1] in whole:
                name, end = whole[keys[at : last + 1]], last + 1
            elif any(part.startswith(keys[last]) for part in expected) and not matches(parts[last], known):
                name, end = ", ".join(map(tidy, parts[at : last + 1])), last + 1
            last += 1
        found.append(name)
        at = end
    return found


def numbered(name: str, taken: Iterable[str]) -> str:
    """Return the first of `Dragon`, `Dragon 2`, `Dragon 3` and so on that is not taken."""
    used, candidate, number = {key(other) for other in taken}, name, 1
    while key(candidate) in used:
        number += 1
        candidate = f"{name[: limits.NAME - len(str(number)) - 1].rstrip()} {number}"
    return candidate


def matches(text: str, names: Iterable[str]) -> list[str]:
    """Return the exact match, or else every name that starts with the text."""
    wanted = key(text)
    started = [name for name in names if wanted and any(form.startswith(wanted) for form in keys(name))]
    exact = [name for name in started if wanted in keys(name)]
    return [name for name in exact if key(name) == wanted] or exact or started


def near(text: str, names: Iterable[str], most: int = 3) -> list[str]:
    """Return the names most like the text, best first. One shared word is enough."""
    return _alike(text, names, fuzz.WRatio, 70, most)


def misspelt(text: str, names: Iterable[str], likeness: int = 75) -> list[str]:
    """Return the names of which the whole text could be a misspelling."""
    return _alike(text, names, fuzz.ratio, likeness, 5)


def _alike(
    text: str, names: Iterable[str], scorer: Callable[..., float], likeness: int, most: int
) -> list[str]:
    typed = [(form, name) for name in names for form in keys(name)]
    forms = [form for form, _ in typed]
    found = process.extract(key(text), forms, scorer=scorer, limit=None, score_cutoff=likeness)
    return list(dict.fromkeys(typed[place][1] for _, _, place in found))[:most]


def find(text: str, named: Mapping[str, T], what: str | Callable[[str], Words], advice: str) -> T:
    """Return the one thing that the text names, or refuse with suggestions.

    `what` makes the sentence that says nothing has that name. It may also be a noun.
    """
    found, typed = matches(text, named), tidy(text)
    if len(found) == 1:
        return named[found[0]]
    if found:
        raise Refusal("{text} could be {names}. Type more of the name.", text=typed, names=either(found[:5]))
    guesses = near(text, named)
    hint = Words("Did you mean {names}?", names=either(guesses)) if guesses else Refusal(advice).words
    unknown = what(typed) if callable(what) else Verbatim("No {} is called “{}”.", what, typed)
    raise Refusal(joined(" ", [unknown, hint]))


def complete(text: str, names: Iterable[str], most: int = 25) -> list[str]:
    """Return names for a half-typed option: the exact one, then by start, then by middle, or else typos."""
    wanted, names = key(text), list(names)
    inside = [name for name in names if wanted in "\n".join(keys(name))]
    inside.sort(key=lambda name: min((form != wanted, not form.startswith(wanted)) for form in keys(name)))
    return inside[:most] or near(text, names, 5)
