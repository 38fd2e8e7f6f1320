"""Our sentences, kept apart from their slots until `ui` renders them in one language.

Each is also its own English text, so a log or a test reads it as a string. Naming one of these classes
with a literal marks that text for the catalogue.
"""

import copy
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from gettext import NullTranslations
from typing import TYPE_CHECKING, Any, NamedTuple, Self

Escape = Callable[[str], str]
_ENGLISH = NullTranslations()
NAMES = "name"  # the catalogue's context for terms, which keeps a creature called Roll from the button
GRAMMAR = "grammar"
FORMS = "forms"  # the context for a name's articles and cases
_CACHE_SIZE = 512  # of the terms and figures that card after card repeats


class Grammar(NamedTuple):
    """An entry of the catalogue that says how a language works. `note` tells its translator what to write."""

    english: str
    note: str

    def of(self, language: NullTranslations) -> str:
        return language.pgettext(GRAMMAR, self.english)


_COLON = Grammar("a: b", "A colon between two words, with the spaces that it takes.")
_HALF = Grammar("0.5", "A half, with the language's decimal mark.")
_THOUSAND = Grammar("1,000", "A thousand, with its digits grouped or not.")
_TEN_THOUSAND = Grammar("10,000", "Ten thousand, with its digits grouped.")
_PER_CENT = Grammar("5%", "Five per cent, with any space before the sign.")
_AND = Grammar(
    "and: -",
    "Where “and” changes before some words: its other form, a colon, and a regular "
    "expression for the start of those words. Spanish has `e: h?[ií](?![aeou])`. Otherwise `-`.",
)
_OR = Grammar("or: -", "The same for “or”. Spanish has `u: h?[oó]`. Otherwise `-`.")
DIE = Grammar("D100", "A hundred-sided die, with the language's letter for dice.")
NEUTRAL_FORMS = Grammar(
    "no forms",
    "The forms that a slot may ask for, as in {source:to}, between semicolons. Each has a name, a colon, and "
    "a wording that suits any name, with {} for it. Spanish has `to: a «{}»`. Write `-` for none.",
)
_ASKS_FORM = re.compile(r"\{(\w+):([A-Za-z]{2,})\}")
_DIE_LETTER = re.compile("[Dd](?=[0-9%])")


@lru_cache(maxsize=16)
def neutral_forms(entry: str) -> dict[str, str]:
    """Return each form's wording for a name that is not ours, from a translation of `NEUTRAL_FORMS`."""
    return {
        name: wording for name, _, wording in (one.partition(": ") for one in entry.split("; ")) if wording
    }


@lru_cache(maxsize=4 * _CACHE_SIZE)
def forms_asked(template: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Return the template with `{source:to}` as `{source_to}`, and each slot and form that it asks for."""
    return _ASKS_FORM.sub(r"{\1_\2}", template), tuple(_ASKS_FORM.findall(template))


def _rendered(value: object, escape: Escape, language: NullTranslations) -> str:
    return value.render(escape, language) if isinstance(value, Words) else escape(str(value))


def _in_form(value: object, form: str, escape: Escape, language: NullTranslations) -> str:
    """Return a name with the article or case that `form` names. `To` is `to` with a capital."""
    if form[0].isupper():
        text = _in_form(value, form.lower(), escape, language)
        return text[:1].upper() + text[1:]
    if isinstance(value, Verbatim | _Listed) and (value.values or value.slots):
        return value.in_form(form, escape, language)
    neutral = neutral_forms(NEUTRAL_FORMS.of(language))
    if isinstance(value, Words) and (listed := language.pgettext(FORMS, str(value))) != value:
        return escape(dict(zip(neutral, listed.split("; "), strict=False)).get(form, listed))
    return neutral.get(form, "{}").format(_rendered(value, escape, language))


def _next_in_form(value: object, form: str, escape: Escape, language: NullTranslations) -> str:
    """Return a list's later item in the form, unless it is no name, as in "and 3 more"."""
    is_name = isinstance(value, Term | Verbatim) or not isinstance(value, Words)
    return _in_form(value, form, escape, language) if is_name else _rendered(value, escape, language)


class Words(str):
    """A whole sentence or label with named slots. What fills a slot is escaped, unless it is ours too."""

    template: str
    values: tuple[object, ...]  # for release 1's `{}` slots
    slots: dict[str, object]

    def __new__(cls, template: str, *values: object, **slots: object) -> Self:
        words = str.__new__(cls, template.format(*values, **slots))
        words.template, words.values, words.slots = template, values, slots
        return words

    if TYPE_CHECKING:

        def __init__(self, template: str, *values: object, **slots: object) -> None: ...

    def render(self, escape: Escape = str, language: NullTranslations = _ENGLISH) -> str:
        """Return the text in this language, with `escape` applied to the slots that are not `Words`."""
        template, values, slots = self._translated(language), self.values, self.slots
        if not values and not slots:
            return template.format()
        filled = [*values, *slots.values()]
        for place, value in enumerate(filled):
            if isinstance(value, Words):
                filled[place] = value.render(escape, language)
            elif not isinstance(value, (int, float)):
                filled[place] = escape(str(value))
        named = dict(zip(slots, filled[len(values) :], strict=True)) if slots else slots
        if template is not self.template and ":" in template:
            template, asked = forms_asked(template)
            named = named | {
                f"{at}_{form}": _in_form(slots[at], form, escape, language) for at, form in asked
            }
        return template.format(*filled, **named)

    def about(self, source: "Words") -> "Words":
        """Return the words with this source, for a language that names it where English says "it"."""
        words = copy.copy(self)
        words.slots = self.slots | {"source": source}
        return words

    def _translated(self, language: NullTranslations) -> str:
        return language.gettext(self.template) if self.template else ""

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), self.__dict__

    @classmethod
    def join(cls, separator: str, parts: "list[Words] | list[str]") -> "Words":  # type: ignore[override]
        return joined(separator, parts)


class Plural(Words):
    """Words with a singular and a plural form, chosen by the slot `count`."""

    one: str
    many: str
    amount: int

    def __new__(cls, one: str, many: str, count: int, **slots: object) -> Self:
        words = super().__new__(cls, one if abs(count) == 1 else many, count=count, **slots)
        words.one, words.many, words.amount = one, many, abs(count)
        return words

    def _translated(self, language: NullTranslations) -> str:
        return language.ngettext(self.one, self.many, self.amount)


class Verbatim(Words):
    """Words that are not translated: figures, marks and layout."""

    def _translated(self, language: NullTranslations) -> str:
        return (
            self.template.replace(": ", _COLON.of(language)[1:-1]) if ": " in self.template else self.template
        )

    def in_form(self, form: str, escape: Escape, language: NullTranslations) -> str:
        """Return the text with its first slot in that form: the name in "Dragon (Terror 2)"."""
        first, *rest = [*self.values, *self.slots.values()]
        filled = [
            _in_form(first, form, escape, language),
            *(_rendered(one, escape, language) for one in rest),
        ]
        named = dict(zip(self.slots, filled[len(self.values) :], strict=True))
        return self._translated(language).format(*filled, **named)


class DiceText(Verbatim):
    """Dice notation, rendered with each language's letter: D100, k100 or W100."""

    def _translated(self, language: NullTranslations) -> str:
        die = DIE.of(language)
        return self.template if die == DIE.english else _DIE_LETTER.sub(die[0], self.template)


class Figure(Verbatim):
    """A number as English writes it, rendered with each language's separators."""

    def _translated(self, language: NullTranslations) -> str:
        if self.isdecimal():
            return self.template
        group = _THOUSAND if re.fullmatch(r"\D?\d,\d{3}\D?", self) else _TEN_THOUSAND
        marks = {",": group, ".": _HALF, "%": _PER_CENT}
        return re.sub("[,.%]", lambda mark: marks[mark[0]].of(language).strip("015"), self.template)


class _Listed(Words):
    """The last two items of a list, whose conjunction may depend on the sound that follows it."""

    changes: Grammar
    items: list[object]

    def in_form(self, form: str, escape: Escape, language: NullTranslations) -> str:
        """Return the list with each name in that form."""
        first, *rest = self.items
        each = [
            _in_form(first, form, escape, language),
            *(_next_in_form(n, form, escape, language) for n in rest),
        ]
        return _listed(self, self.changes, each).render(str, language)

    def _translated(self, language: NullTranslations) -> str:
        usual, last = super()._translated(language), self.slots["last"]
        other, _, before = self.changes.of(language).partition(": ")
        if before in ("", "-"):
            return usual
        follows = last.render(str, language) if isinstance(last, Words) else str(last)
        return f"{{first}} {other} {{last}}" if re.match(rf"\W*(?:{before})", follows, re.I) else usual


class Term(Words):
    """A stored name, such as a creature's. It is translated only if it is built in."""

    def __new__(cls, name: str) -> Self:
        return cls._of(str(name))

    @classmethod
    @lru_cache(maxsize=_CACHE_SIZE)
    def _of(cls, name: str) -> Self:
        return super().__new__(cls, "{name}", name=name)

    def render(self, escape: Escape = str, language: NullTranslations = _ENGLISH) -> str:
        stem, _, number = self.rpartition(" ")
        if stem and number.isdecimal():  # Dragon 2
            return escape(f"{language.pgettext(NAMES, stem)} {number}")
        return escape(language.pgettext(NAMES, str(self))) if self else ""


NOTHING = Verbatim("")
THE_FOE = Words("the foe")  # in place of a source's name


@lru_cache(maxsize=_CACHE_SIZE)
def signed(number: int) -> Words:
    return Verbatim(f"{number:+}".replace("-", "−"))


@lru_cache(maxsize=_CACHE_SIZE)
def figure(number: int) -> Words:
    """Return a number with its thousands grouped and a true minus sign."""
    return Figure(f"{number:,}".replace("-", "−"))


def joined(separator: str, parts: Iterable[object]) -> Words:
    """Join the parts with a separator, leaving out empty ones."""
    kept = [part for part in parts if part not in (None, "")]
    if not kept:
        return NOTHING
    return Verbatim(separator.join(["{}"] * len(kept)), *kept)


def either(parts: Iterable[object]) -> Words:
    return _listed(Words("{first} or {last}", first="", last=""), _OR, parts)


def all_of(parts: Iterable[object]) -> Words:
    return _listed(Words("{first} and {last}", first="", last=""), _AND, parts)


def _listed(usual: Words, changes: Grammar, parts: Iterable[object]) -> Words:
    *most, last = parts
    if not most:
        return joined("", [last])
    listed = _Listed(usual.template, first=joined(", ", most), last=last)
    listed.changes, listed.items = changes, [*most, last]
    return listed
