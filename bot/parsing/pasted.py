"""Read a profile as each edition's book prints it, or as pairs such as `I 35 WS 40`."""

import re
from collections.abc import Iterator
from functools import cache

from bot.errors import Refusal
from bot.parsing import ambiguous_headings
from bot.rules.base import Value
from bot.rules.model.profile import FIRST_EDITION, FOURTH_EDITION, SECOND_EDITION, of_pair
from bot.rules.text import names, vocabulary
from bot.words import Plural, Term, Words, all_of, joined

_SECOND_LINE = ("A", "W", Term("SB"), Term("TB"), "M", Term("Mag"), "IP", "FP")
_UNKEPT = ("SB", "TB", "Mag")
_ORDERS: dict[int, tuple[str, ...]] = {
    14: FIRST_EDITION,
    8: SECOND_EDITION,
    16: SECOND_EDITION + _SECOND_LINE,
    12: FOURTH_EDITION,
    10: FOURTH_EDITION[1:-1],  # as a character sheet has them
}
_SCORE = r"([0-9]{1,9}) ?%?[*†‡]*"
_VALUE = re.compile(rf"-|{_SCORE}(?: ?\( ?{_SCORE} ?\)[*†‡]*)?")
_TOKEN = re.compile(rf"[^\W\d_]+(?:[-_.][^\W\d_]+)*|-[0-9]+|[0-9]+\.[0-9]+|{_VALUE.pattern}|[^\s,;:|/=%*.]")
_OUT_OF = re.compile(r"(?<![^\W\d_])((?:[^\W\d_]+ ){0,2}[^\W\d_]+)[ :=]*[0-9]+( ?/ ?[0-9]+)(?![0-9]| ?/)")
_LONGEST_NAME = 4  # words
_M_AND_W_LAST = (*FOURTH_EDITION[1:-1], "M", "W")
_MOST_SMALL = 20  # of a score that is no percentage, but for Wounds
# In the letters of `_pieces`. Five headings in a row are a stat line's, and no list's.
_HEADED = re.compile(r"(?:[n-]{3,16})?(?:-?f-?)?(?:h[f.]*){5,16}+[hfn.-]{0,100}[n-]")
Values = list[re.Match[str]]


class Pasted(Value, frozen=True):
    scores: dict[str, int]
    insanity: int | None = None
    fate: int | None = None
    remarks: list[Words] = []


def read(text: str, language: str = "en") -> Pasted:
    stats, values = _headings_and_values(text, language)
    order = _order(stats, values)
    numbers, remarks = {}, []
    for stat, value in zip(order, values, strict=True):
        if value[2]:
            numbers[stat] = of_pair(stat, int(value[1]), int(value[2]), value[0])
            remarks.append(_read_as(stat, value, numbers[stat]))
        elif value[1]:
            numbers[stat] = int(value[1])
    if not stats:
        _refuse_unlikely(order, numbers)
        line = _as_headings(order)
        if order == _M_AND_W_LAST:
            remarks.insert(0, Words("That is read with Movement and Wounds last: `{scores}`.", scores=line))
        if order == _SECOND_LINE:
            remarks.insert(0, Words("That is read as 2nd edition's second line: `{scores}`.", scores=line))
    if unkept := [Term(stat) for stat in _UNKEPT if numbers.pop(stat, None) is not None]:
        remarks.append(
            Words("Read, but not kept, as no test here uses them: {scores}.", scores=all_of(unkept))
        )
    insanity, fate = numbers.pop("IP", None), numbers.pop("FP", None)
    return Pasted(numbers, insanity, fate, remarks)


def headed_line(text: str, language: str) -> slice | None:
    """Return where a longer text has a row of headings, with the numbers that belong to it."""
    pieces = list(_pieces(text, language))
    found = _HEADED.search("".join(kind for kind, _ in pieces))
    return slice(pieces[found.start()][1].start, pieces[found.end() - 1][1].stop) if found else None


def start_of(text: str, language: str) -> int:
    """Return where the first heading or number stands outside brackets, or else the text's length."""
    outside = re.sub(r"\([^()]*\)", lambda found: " " * len(found[0]), text)
    return next((place.start for kind, place in _pieces(outside, language) if kind in "hfn"), len(text))


def _pieces(text: str, language: str) -> Iterator[tuple[str, slice]]:
    """Yield the place of each heading (h), filler (f), number (n), dash (-), mark (.) and word (w)."""
    known, words, at = _known(language), list(re.finditer(r"[^\s,;:|/=]+", text)), 0
    while at < len(words):
        some = [word[0] for word in words[at : at + _LONGEST_NAME]]
        possible = vocabulary.letters(some[0]) in _beginnings(language)  # few are, and the look-up is slow
        taken, word = (possible and _longest_name(some, known, language)) or (1, "")
        if word:
            kind = "f" if known[word] == "filler" else "h"
        elif re.search(r"[^\W\d_]", some[0]):
            kind = "w"
        else:
            kind = "n" if re.search("[0-9]", some[0]) else "-" if some[0] in "-–—−" else "."
        yield kind, slice(words[at].start(), words[at + taken - 1].end())
        at += taken


@cache
def _beginnings(language: str) -> set[str]:
    return {word[: end + 1] for word in _known(language) for end in range(len(word))}


def _known(language: str) -> dict[str, str]:
    return vocabulary.spoken(language, "scores", "secondary", "filler")


def _headings_and_values(text: str, language: str) -> tuple[list[str], Values]:
    known = _known(language)
    text = re.sub("[\u2012-\u2015−]", "-", names.tidy(text))
    # Drop a Markdown rule, or an abbreviation such as `(WP)`.
    text = re.sub(r":-+:?|-+:|-{3,}|\([^\W\d_]+\)", lambda mark: " - " * (mark[0] == ":-"), text)
    text = _OUT_OF.sub(lambda found: _without_maximum(found, known), text)
    tokens = [found[0] for found in _TOKEN.finditer(text.replace("--", "-"))]
    runs: list[tuple[list[str], Values]] = [([], [])]  # some headings, then the values that follow them
    written, at = {}, 0
    while at < len(tokens):
        taken = 1
        if value := _VALUE.fullmatch(tokens[at]):
            runs[-1][1].append(value)
        elif not (name := _longest_name(tokens[at : at + _LONGEST_NAME], known, language)):
            raise Refusal(
                "“{text}” in the profile is neither a score's name nor a whole number.", text=tokens[at]
            )
        else:
            taken, word = name
            written[word] = " ".join(tokens[at : at + taken])
            if known[word] != "filler":
                runs += [([], [])] if runs[-1][1] else []
                runs[-1][0].append(word)
            elif runs[-1][1] and tokens[at - 1] == "-" and tokens[at + taken : at + taken + 1] == ["-"]:
                runs[-1][1].pop()  # — Main Profile —
                taken += 1
        at += taken
    words, values = [word for run, _ in runs for word in run], [value for _, run in runs for value in run]
    if len(words) != len(values):
        values = [value for headings, run in runs for value in _without_punctuation(len(headings), run)]
    numbers = {word: [int(value[1])] for word, value in zip(words, values, strict=False) if value[1]}
    meant = ambiguous_headings.settled(written, language, lambda word: numbers.get(word, ()))
    return [meant.get(word) or known[word] for word in words], values


def _without_maximum(found: re.Match[str], known: dict[str, str]) -> str:
    """Cut the maximum off Insanity or Fate Points that are written like `2/3`."""
    words = found[1].split()
    named = {known.get(vocabulary.letters("".join(words[start:]))) for start in range(len(words))}
    return found[0].removesuffix(found[2]) if named & {"IP", "FP"} else found[0]


def _without_punctuation(headings: int, values: Values) -> Values:
    """Drop dashes that are only punctuation, as in `WP - 36`. Otherwise a dash is a missing score."""
    numbers = [value for value in values if value[1]]
    between = len(values) == 2 * len(numbers) - 1 and values[::2] == numbers
    if headings == len(numbers) or (between and not headings):
        return numbers
    return values[:1] if headings == 1 and not numbers else values


def _longest_name(words: list[str], known: dict[str, str], language: str) -> tuple[int, str] | None:
    """Return the count of words and the key of the longest name that these start with. W S is not WS."""
    for count in range(len(words), 0, -1):
        some = words[:count]
        joins = (count == 1 or len(some[-1]) > 2) and all(word[0].isalpha() for word in some)
        if joins and (word := vocabulary.heading("".join(some), language)) in known:
            return count, word
    return None


def _order(stats: list[str], values: Values) -> tuple[str, ...]:
    order = tuple(stats) or _ORDERS.get(len(values), ())
    if not stats and _is_second_line(values[:8]) and len(values) in (8, 16):
        order = _SECOND_LINE + SECOND_EDITION[: len(values) - 8]
    elif len(values) == 16 and order in (SECOND_EDITION, _SECOND_LINE):  # only one line has its headings
        order = _ORDERS[16]
    elif not stats and order == FOURTH_EDITION and _movement_and_wounds_last(values):
        order = _M_AND_W_LAST
    if values and len(set(order)) == len(order) == len(values):
        return order
    raise Refusal(
        Plural(
            "That profile has {count} number. Paste 14 (`{first_edition}`), 8 or 16 (`{second_edition}`) "
            "or 12 (`{fourth_edition}`), or name each once: `I 35 WS 40`.",
            "That profile has {count} numbers. Paste 14 (`{first_edition}`), 8 or 16 (`{second_edition}`) "
            "or 12 (`{fourth_edition}`), or name each once: `I 35 WS 40`.",
            len(values),
            first_edition=_as_headings(FIRST_EDITION),
            second_edition=_as_headings(_ORDERS[16]),
            fourth_edition=_as_headings(FOURTH_EDITION),
        )
    )


def _is_second_line(values: Values) -> bool:
    """Return whether the values are small enough to be 2nd edition's second line, and not percentages."""
    if len(values) < 8 or not any(value[1] for value in values[:6]):
        return False
    attacks, _, strength, toughness, movement, magic = (int(value[1] or 0) for value in values[:6])
    return (
        max(attacks, magic) <= 10
        and max(strength, toughness, movement) <= 15
        and int(values[7][1] or 0) <= 10
    )


def _movement_and_wounds_last(values: Values) -> bool:
    first, *_, movement, wounds = (int(value[1] or 0) for value in values)
    return first > _MOST_SMALL >= movement and wounds >= movement


def _refuse_unlikely(order: tuple[str, ...], numbers: dict[str, int]) -> None:
    if unlikely := [stat for stat, number in numbers.items() if number and _is_unlikely(stat, number, order)]:
        raise Refusal(
            "Read as `{scores}`, that profile would have {score} {number}. Paste it with its headings.",
            scores=_as_headings(order),
            score=Term(unlikely[0]),
            number=numbers[unlikely[0]],
        )


def _is_unlikely(stat: str, number: int, order: tuple[str, ...]) -> bool:
    """Return whether the number looks like another score's, as when a line has lost its blank cells."""
    if stat in ("W", "IP"):
        return False
    if stat in ("M", *_SECOND_LINE) or (order == FIRST_EDITION and stat in ("S", "T")):
        return number > _MOST_SMALL
    if stat == order[0]:  # it may be Movement
        return number <= 10
    if stat in ("WS", "BS") or ("Dex" in order and "Ag" in order):  # a weakling's are 5 or 10
        return number < 10 and number != 5
    return order != FIRST_EDITION and number < 5


def _read_as(stat: str, value: re.Match[str], number: int) -> Words:
    score, text = Term(stat), value[0]
    if number != int(value[2]):
        return Words("{score} “{text}” is read as {number}.", score=score, text=text, number=number)
    return Words(
        "{score} “{text}” is read as {number}, the score in brackets.", score=score, text=text, number=number
    )


def _as_headings(stats: tuple[str, ...]) -> Words:
    return joined(" ", map(Term, stats))


def scores_in(text: str) -> dict[str, int]:
    """Return only the scores of a pasted profile."""
    return read(text).scores
