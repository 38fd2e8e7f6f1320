"""Prepare text for cards: translate the bot's sentences and escape what users typed."""

import re
from functools import lru_cache

from bot import languages
from bot.pacing import pause
from bot.words import Words

# Markdown, and whatever starts a link, a mention, a command, an emoji, a timestamp or a list.
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]#@]|:(?=\S)|(?<=\w)/(?=\w)|^[-+/]|(?<=^\d)\.|(?<=^\d\d)\.")
_ECHO = 300
GAP = "\u200b"  # a line that stays blank, where some clients would close up an empty one


class Rendered(Words):
    """Text that is already translated and escaped, and fills a placeholder unchanged."""

    def __new__(cls, text: str) -> "Rendered":
        return super().__new__(cls, "{text}", text=text)

    def render(self, *_: object, **__: object) -> str:
        return str(self)


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """Return a user's text on one line, escaped so that Discord shows it as typed."""
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def bold(text: str) -> str:
    return f"**{shown(text)}**"


def shown(text: str) -> str:
    """Return `Words` translated, or a user's string escaped."""
    return said(text) if isinstance(text, Words) else plain(text)


def small(text: str) -> str:
    return f"-# {text}"


def said(words: Words) -> str:
    pause()
    return words.render(_echoed, languages.current()) if words else ""


@lru_cache(maxsize=2048)
def _echoed(text: str) -> str:
    return plain(clip(text, _ECHO))


def bare(words: Words) -> str:
    """Return the words translated but not escaped, for buttons, footers, forms and choices."""
    return words.render(str, languages.current())


def say(template: str, /, **slots: object) -> str:
    return said(Words(template, **slots))


def label(template: str, /, **slots: object) -> str:
    return bare(Words(template, **slots))


def size(text: str) -> int:
    """Return the length in UTF-16 units, the stricter way to count towards Discord's limits."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
