"""Reads a message as a player would: whose lines are whose, and each number with its noun."""

import re
from typing import NamedTuple

from tests.table import readable
from tests.wire.model import walk

KINDS = {
    "Taken back": "taken back",
    "Live board": "board",
    "Live list": "call",
    "Record": "record",
    "As it stood": "look-up",
}
_TRACK = "(Insanity|Corruption)(?: Points?)?"
_COST = re.compile(rf"([+−]|gains |loses )(\d+) {_TRACK}(?: \((\d+) (?:of|in all))?")
_TOTAL = re.compile(rf"{_TRACK}: (\d+)(?! on a|\d)")
_CARRIES_ON = re.compile(r"Refunded|Put back|This replaces|-# (?![\w ]+: [A-Z][A-Za-z ]+(?: ·|$))")


class OnTheBoard(NamedTuple):
    """What the board says of one character."""

    state: str | None
    rounds: int | None
    waiting: bool


def on_the_board(card, name, states):
    """Read a character's place on the board. The checks know nothing else of its layout."""
    own = " ".join(line for line in card.lines[name] if line.startswith(name))
    return OnTheBoard(
        _first_of(states, card.headings[name]),
        number(r"^\S+ (\d+) rounds? left", own),
        waiting="to roll" in (card.headings[name] + own).lower(),
    )


def _first_of(states, text):
    by_words = {state.lower(): state for state in sorted(states, key=len, reverse=True)}
    found = re.search("|".join(by_words), text.lower())
    return found and by_words[found[0]]


def _by_owner(text, name):
    """Return each character's lines, and their first line together with the heading that it stands under."""
    lines, headings, owner, heading = {}, {}, None, ""
    for line in text.splitlines():
        if not line.strip("\u200b "):
            owner, heading = None, ""
        elif named := re.match(rf"(?!-#)\W*(?:Round \d+ · )?(?:Each of )?(?:\d+ )?({name})", line):
            owner = named[1]
        elif not re.match(r"[\w+−■□🎲❔-]", line):
            owner, heading = None, line  # a state that those below it share
        if owner:
            headings.setdefault(owner, f"{line} {heading}")
            lines.setdefault(owner, []).append(line)
    return lines, headings


def _by_owner_on_the_board(text, name):
    """Return the same for the board, where several may share a line."""
    lines, headings, owner, heading = {}, {}, None, ""
    for line in text.splitlines():
        listed = re.fullmatch(rf"(.*?): ({name}(?:(?:, | and ){name})*)", line)
        if rolling := re.match(rf"-# ({name}(?:(?:, | and ){name})*): (🎲 .*)", line):
            parts, owner = [(who, f"{who} {rolling[2]}") for who in re.findall(name, rolling[1])], None
        elif line.startswith(("🧠", "-# Last change", "-# Facing")) or re.match(
            rf"-# {name}(:|,| and)", line
        ):
            parts, owner = [], None
        elif listed:  # a state with no orders, or a cost
            heading, owner = heading if line.startswith("-#") else listed[1], None
            parts = [(who, listed[1]) for who in re.findall(name, listed[2])]
        elif re.match(rf"-# {name} ", line):
            parts = [(re.match(name, part)[0], part) for part in re.split(rf"; (?={name})", line[3:])]
        elif mob := re.match(rf"\W+ \d+ ({name}): ", line):
            parts, owner, heading = [(mob[1], line)], None, line
        elif named := re.match(name, line):
            parts, owner = [(named[0], line)], named[0]
        elif line.startswith("-#"):
            parts, owner = [(owner, line)] * bool(owner), None
        else:
            parts, owner, heading = [], None, heading if re.match(r"[\w+−]", line) else line
        for who, part in parts:
            headings.setdefault(who, heading)
            lines.setdefault(who, []).append(part)
    return lines, headings


class Reading:
    def __init__(self, message, names):
        assert message.embeds, f"a bare {message.content} says nothing"
        (embed,) = message.embeds
        self.id, self.title = message.id, embed.get("title", "")
        self.mentions = {int(user) for user in re.findall(r"<@(\d+)>", message.content or "")}
        self.footer = embed.get("footer", {}).get("text", "")
        self.kind = next((kind for words, kind in KINDS.items() if words in self.footer), None)
        self.buttons = {
            b["label"] for b in walk(message.components) if "label" in b and not b.get("disabled")
        }
        # A section with a brain offers a test, and goes by today.
        fields = [f"{f['name']}\n{f['value']}" for f in embed.get("fields", ()) if "🧠" not in f["name"]]
        self.whole = readable("\n\n".join([embed.get("description", ""), *fields]))
        self.text = re.sub("~~.*~~|.*Just undone.*|.*Undone: .*", "", self.whole)
        self.round = number(r"Round (\d+)", self.title + self.footer)
        read = _by_owner_on_the_board if self.kind == "board" else _by_owner
        self.lines, self.headings = read(self.text, f"(?:{'|'.join(names)})")

    def __repr__(self):
        return f"\n{self.title}\n{self.whole}\n{self.footer} {sorted(self.buttons)}\n"

    def of(self, name):
        return "\n".join(self.lines.get(name, ()))

    def dice(self, name):
        """Return each d100 in the character's lines, with its line and the round that is put before it."""
        found, round = [], None
        if self.kind == "board":  # each die has its own label
            parts = (part for line in self.lines.get(name, ()) for part in line.split(" · "))
            return [
                (die, part, number(r"Round (\d+)", part))
                for part in parts
                if (die := number(r"🎲 (\d+)", part))
            ]
        for line in self.lines.get(name, ()):
            round = number(r"Round (\d+)", line) or (round if _CARRIES_ON.match(line) else None)
            # A second die on a line is an opponent's.
            found += [(int(die), line, round) for die in re.findall(r"Rolled (\d+)", line)[:1]]
        return found

    def costs(self, name):
        """Return each gain or loss as its track, its points, and the total beside it or None."""
        return [
            (track, int(points) * (-1 if sign in ("−", "loses ") else 1), int(total) if total else None)
            for sign, points, track, total in _COST.findall(self.of(name))
        ]

    def totals(self, name):
        return [(track, int(total)) for track, total in _TOTAL.findall(self.of(name))]

    def refunds(self, name):
        found = re.findall(rf"Refunded[^:]*: (\d+) {_TRACK}", self.of(name))
        return [(track, -int(points)) for points, track in found]

    def state(self, name, states):
        """Return the first of these states in the character's heading, and the rounds that it gives."""
        heading = self.headings[name]
        return _first_of(states, heading), number(r"(\d+) rounds?\b", heading)

    def buttons_named(self):
        return set(re.findall(r"\b[Pp]ress ([A-Z][\w …]*?)(?=[,.:]| below| to |$)", self.text, re.MULTILINE))


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1].replace("−", "-")) if found else None
