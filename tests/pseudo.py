"""A pseudo-language: the whole catalogue in Cyrillic letters, so that any Latin word has bypassed it."""

import io
import re
import string
from contextlib import contextmanager
from functools import cache
from unittest import mock

from babel.messages import pofile

from bot import languages
from bot.catalogue import english
from bot.parsing import pasted, talent_lists
from bot.rules.model import families
from bot.rules.text import skills, translated_input, vocabulary
from bot.ui import language

CYRILLIC = "".join(map(chr, range(0x430, 0x430 + 26)))
_LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())
_NOTATION = re.compile(r"<t:\d+:\w>|(?<=\d)k[hl]\d+")  # Discord's timestamps, and the dice that are kept
_TYPED_AS_IS = re.compile(r"`[^`\n]+`|/[a-z][a-z -]*")


def _disguised(template):
    return re.sub(r"(\{.*?\})|[A-Za-z]+", lambda found: found[1] or found[0].translate(_LETTERS), template)


def _is_read(message):
    """Not the entries that say how a language is typed and pointed."""
    return message.context in (None, "name", "description") or message.id in ("English", "D100")


@cache
def pseudo_language():
    """From the source and not from `en.po`, which has a test of its own."""
    catalogue = pofile.read_po(io.BytesIO(english.written()))
    for message in filter(lambda message: message.id and _is_read(message), catalogue):
        message.string = (
            tuple(map(_disguised, message.id)) if message.pluralizable else _disguised(message.id)
        )
    catalogue.fuzzy = False
    po = io.BytesIO()
    pofile.write_po(po, catalogue)
    return languages.compiled(po.getvalue(), "pseudo")


@contextmanager
def in_place_of(*codes):
    """Make the pseudo-language stand for these languages, and leave nothing of it in the caches."""
    real, pseudo = languages.translation, pseudo_language()

    def translation(code):
        return pseudo if code in codes else real(code)

    def forget():
        for module in (families, pasted, skills, talent_lists, translated_input, vocabulary):
            for member in vars(module).values():
                getattr(member, "cache_clear", tuple)()

    forget()
    try:
        with (
            mock.patch.object(languages, "translation", translation),
            mock.patch.object(language, "translation", translation),
        ):
            yield
    finally:
        forget()


def bypassing(text, typed, commands):
    """Latin words, but for what people `typed`, and the names in `commands` within backticks or after a /."""

    def latin(text):
        return re.findall("[A-Za-z]+", text)

    text = _NOTATION.sub("", re.sub(r"\\(.)", r"\1", text))
    text = _TYPED_AS_IS.sub(lambda found: " ".join(w for w in latin(found[0]) if w not in commands), text)
    return [word for word in latin(text) if word not in typed]
