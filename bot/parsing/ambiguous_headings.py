"""Resolve ambiguous abbreviations, such as a German WP or a Polish Zr, by the headings beside them."""

from collections.abc import Callable, Iterable, Mapping

from bot.errors import Refusal
from bot.rules.model.profile import FIRST_EDITION, FOURTH_EDITION, SECOND_EDITION, STATS
from bot.rules.text import vocabulary
from bot.words import either

_SECTIONS = ("scores", "secondary", "party")
_EDITIONS = ({*FIRST_EDITION}, {*SECOND_EDITION, "A", "W", "M", "SB", "TB"}, {*FOURTH_EDITION, "CL", "End"})
_ABBREVIATION = 3  # letters at most
_POINTS = ("IP", "FP")
_NUMBERS = (*STATS, *_POINTS)
_LEAST_SCORE = 15  # few scores are lower, and few hold as many points


def settled(
    headings: Mapping[str, str], language: str, numbers: Callable[[str], Iterable[float]]
) -> dict[str, str | None]:
    """Return the right meaning of each heading that `vocabulary.spoken` has wrong, or refuse a doubtful one.

    `headings` has each as written, by its letters, and `numbers` gives what stands under those letters.
    """
    english = vocabulary.spoken("en", *_SECTIONS)
    own = {word: meaning for part in _SECTIONS for word, meaning in vocabulary.only(language, part).items()}
    changed = _by_headings(headings, language, english, own)
    reading = {word: changed.get(word, english.get(word) or own.get(word)) for word in headings}
    profile_in_english = any(word not in own and english.get(word) in _NUMBERS for word in headings)
    for word, heading in headings.items():
        score, points = english.get(word), own.get(word)
        if score not in STATS or points not in _POINTS:
            continue
        # The numbers never overrule the headings, but they can leave them in doubt.
        if reading[word] == score and not profile_in_english:
            doubtful = any(number < _LEAST_SCORE for number in numbers(word))
        else:
            doubtful = score not in reading.values() and any(n >= _LEAST_SCORE for n in numbers(word))
        if doubtful:
            raise _ambiguous(heading, [score, points])
    return changed


def _by_headings(
    headings: Mapping[str, str], language: str, english: dict[str, str], own: dict[str, str]
) -> dict[str, str | None]:
    other = vocabulary.only(language, vocabulary.OTHER_EDITION)
    foreign = [word for word in headings if word not in english and (word in own or word in other)]
    native = [word for word in headings if word in english and word not in own]
    if not foreign:  # with no English either, a score is the one that the campaign's cards call so
        alike = (word for word in headings if own.get(word) in STATS and own[word] != english.get(word))
        return {} if native else {word: own[word] for word in alike}
    mixed = any(english[word] in STATS for word in native)
    if mixed and len(native) > len(foreign):  # an English table, whose HP is no Spanish score
        return {word: None for word in foreign if len(word) <= _ABBREVIATION}
    layers = [english | own, english | own | other, *([own | english] if mixed else [])]
    readings = [{word: layer.get(word) for word in headings} for layer in layers]
    best = max(map(_fit, readings))
    first, *rivals = [reading for reading in readings if _fit(reading) == best]
    for word, heading in headings.items():
        meanings = dict.fromkeys(filter(None, (reading[word] for reading in (first, *rivals))))
        if len(meanings) > 1:
            raise _ambiguous(heading, meanings)
    usual = vocabulary.spoken(language, *_SECTIONS)
    return {word: meaning for word, meaning in first.items() if meaning != usual.get(word)}


def _ambiguous(heading: str, meanings: Iterable[str]) -> Refusal:
    return Refusal(
        "“{heading}” could mean {scores}, and the other headings do not say which. "
        "Put the score's full English name in its place.",
        heading=heading,
        scores=either(map(vocabulary.english_name, meanings)),
    )


def _fit(reading: dict[str, str | None]) -> tuple[int, bool, bool]:
    """Rank a reading: by distinct scores, then by being all of one edition, then by bonuses beside Magic."""
    meanings = set(reading.values()) - {None}
    scores = meanings & {*STATS, "SB", "TB"}
    bonuses = bool(meanings & {"SB", "TB"})
    return len(meanings), any(scores <= edition for edition in _EDITIONS), bonuses == ("Mag" in meanings)
