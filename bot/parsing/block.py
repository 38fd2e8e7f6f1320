"""Read a whole stat block: a name, a profile, and labelled parts such as `Skills:` and `Traits:`.

Discord turns an option's line breaks into spaces, so nothing here depends on them.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.errors import Refusal
from bot.parsing import pasted, skill_lists, talent_lists, talents
from bot.rules.base import Value, limits
from bot.rules.model import Sheet
from bot.rules.text import names, vocabulary
from bot.words import Words

LONGEST = 6000  # Discord's limit for an option
_BEFORE_A_COLON = re.compile(r"(?:(?<![^\W\d_])[^\W\d_][\w'’]* ?){1,3}+(?:\([^()]*\) ?)?:")
_AFTER_A_NAME = re.compile(r" [-–—] |[,(\n|]")
_TALENTS = ("talents", "traits", "psychology")
_QUOTED = 60


class Block(Value, frozen=True):
    sheet: Sheet
    ignored: list[str] = []  # as it was written
    remarks: list[Words] = []  # notes for the user on how doubtful entries were read


class _Part(Value, frozen=True):
    meaning: str  # in the vocabulary's `labels`
    label: str
    text: str


def read(text: str, language: str = "en") -> Block:
    """Return what a stat line or a whole block says. What it does not say is None or empty in the sheet."""
    names.clean_text(text, Words("A profile"), LONGEST)
    with suppress(Refusal):
        return _of_profile(pasted.read(text, language))
    text = re.sub(r"\*\*|__|`|^#+ ", "", text)
    line = pasted.headed_line(text, language)
    before, after = (text[: line.start], text[line.stop :]) if line else (text, "")
    (title, parts), (prose, more) = _parts(before, language), _parts(after, language)
    if line:
        profile = text[line]
        if pasted.headed_line(after, language):
            raise Refusal("That holds more than one profile. Paste one at a time.")
    else:
        start = pasted.start_of(title, language) if parts else 0  # a lone line has no name, only typos
        title, profile = title[:start], title[start:]
    block = _of_profile(pasted.read(profile, language)) if profile.strip() or not parts else Block(Sheet())
    for part in (_Part("name", "", title), *parts, _Part("other", "", prose), *more):
        if vocabulary.letters(part.text):
            block = _with_part(block, part)
    return _with_talents(block, [part for part in (*parts, *more) if part.meaning in _TALENTS])


def _of_profile(found: pasted.Pasted) -> Block:
    return Block(Sheet(scores=found.scores, insanity=found.insanity, fate=found.fate), [], found.remarks)


def _parts(text: str, language: str) -> tuple[str, list[_Part]]:
    """Return what stands before the first label, and each labelled part."""
    labels = list(_labels(text, language))
    starts = [place.start for _, place in labels] + [len(text)]
    parts = [
        _Part(meaning, text[place], text[place.stop : end])
        for (meaning, place), end in zip(labels, starts[1:], strict=True)
    ]
    return text[: starts[0]], parts


def _labels(text: str, language: str) -> Iterator[tuple[str, slice]]:
    """Yield each label's meaning and place. The colons of `WP: 35` and `Hatred: Orcs` follow no label."""
    known = vocabulary.anywhere("labels")
    for found in _BEFORE_A_COLON.finditer(text):
        words = re.sub(r"\(.*", "", found[0][:-1]).rstrip()
        starts = [word.start() for word in re.finditer(r"\S+", words)]
        endings = {words[start:]: slice(found.start() + start, found.end()) for start in starts}
        if label := next((ending for ending in endings if vocabulary.letters(ending) in known), None):
            meaning, place = known[vocabulary.letters(label)], endings[label]
            if meaning != "size" or not text[: place.start].rstrip().endswith((",", ":")):  # or it is a trait
                yield meaning, place
        elif not re.match(r" ?[-+–—]? ?[0-9]", text[found.end() :]) and not any(
            vocabulary.meaning("items", ending) or not pasted.start_of(ending, language) for ending in endings
        ):
            yield "other", endings[words[starts[-1] :]]


def _with_part(block: Block, part: _Part) -> Block:
    sheet, text = block.sheet, part.text.strip(" \t\r\n.,;|-–—")
    if part.meaning in _TALENTS:
        return block
    if part.meaning == "skills":
        totals, ignored = skill_lists.read(text, sheet.scores)
        return Block(sheet.but(skills=sheet.skills | totals), block.ignored + ignored, block.remarks)
    if part.meaning == "species" and (species := talents.species_named(text)):
        return block.but(sheet=sheet.but(species=species))
    if part.meaning == "size" and (size := talents.size_named(text)):
        return block.but(sheet=sheet.but(size=size))
    name = names.tidy(_AFTER_A_NAME.split(text)[0])
    if part.meaning == "name" and 0 < len(name) <= limits.NAME:
        rest = names.tidy(text).removeprefix(name).strip(" ,|-–—")
        return Block(sheet.but(name=name), block.ignored + [_quoted(rest)] * bool(rest), block.remarks)
    return block.but(ignored=[*block.ignored, _quoted(f"{part.label} {text}")])


def _with_talents(block: Block, parts: list[_Part]) -> Block:
    if any(talent_lists.is_too_long(part.text) for part in parts):
        raise Refusal(
            "A list of talents or traits can have {items} of them, in {most} characters at most.",
            items=talent_lists.MOST,
            most=talent_lists.LONGEST,
        )
    held = [talent for part in parts for talent in talent_lists.listed(part.text)]
    traits, others = talents.traits_among(talent for talent in held if not talents.size_among([talent]))
    sheet = block.sheet.but(traits=traits, size=block.sheet.size or talents.size_among(held))
    return Block(sheet, list(dict.fromkeys([*block.ignored, *map(_quoted, others)])), block.remarks)


def _quoted(text: str) -> str:
    text = names.tidy(text)
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "…"
