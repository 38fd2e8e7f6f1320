"""Reads a message as a player would: whose lines are whose, and each number with its noun."""

import re
from typing import NamedTuple

from tests.table import readable
from tests.wire.model import walk

KINDS = {"Taken back": "taken back", "Live board": "board", "Record": "record", "As it stood": "look-up"}
_TRACK = "(Insanity|Corruption)(?: Points?)?"
_COST = re.compile(rf"([+−]|gains |loses )(\d+) {_TRACK}(?: \((\d+) (?:of|in all))?")
_TOTAL = re.compile(rf"{_TRACK}: (\d+)(?! on a|\d)")
_CARRIES_ON = re.compile(r"Refunded|Put back|This replaces|-# (?![\w ]+: [A-Z][A-Za-z ]+(?: ·|$))")


class OnTheBoard(NamedTuple):
    """What the board says of one character."""

    state: str | None
    rounds: int | None
    waiting: bool
    totals: dict  # by track


def on_the_board(card, name, states):
    """Read a character's place on the board. The checks know nothing else of its layout."""
    text = card.of(name)
    totals = re.findall(rf"{_TRACK}(?:: (\d+)(?! on a|\d)| \((\d+) (?:of|in all))", text)
    return OnTheBoard(
        *card.state(name, states),
        waiting="waiting to roll" in (card.headings[name] + text).lower(),
        totals={track: int(alone or beside) for track, alone, beside in totals},
    )


def _by_owner(text, names):
    """Return each character's lines, and their first line together with the heading that it stands under."""
    lines, headings, owners, heading = {}, {}, [], ""
    for line in text.splitlines():
        if not line.strip("\u200b ") or line.startswith("-# Last change"):
            owners, heading = [], ""
        elif named := re.findall(rf"\b(?:{'|'.join(names)})(?: \d+)?\b", line):
            owners = named
        elif not re.match(r"[\w+−■□🎲❔-]", line):
            owners, heading = [], line  # a state that those below it share
        for owner in owners:
            headings.setdefault(owner, f"{line} {heading}")
            lines.setdefault(owner, []).append(line)
    return lines, headings


class Reading:
    def __init__(self, message, names):
        (embed,) = message.embeds
        self.id, self.title = message.id, embed.get("title", "")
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
        self.lines, self.headings = _by_owner(self.text, names)

    def __repr__(self):
        return f"\n{self.title}\n{self.whole}\n{self.footer} {sorted(self.buttons)}\n"

    def of(self, name):
        return "\n".join(self.lines.get(name, ()))

    def dice(self, name):
        """Return each d100 in the character's lines, with its line and the round that is put before it."""
        found, round = [], None
        for line in self.lines.get(name, ()):
            round = number(r"Round (\d+)", line) or (round if _CARRIES_ON.match(line) else None)
            found += [(int(die), line, round) for die in re.findall(r"(?:Rolled|🎲) (\d+)", line)]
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
        by_words = {state.lower(): state for state in sorted(states, key=len, reverse=True)}
        found = re.search("|".join(by_words), heading.lower())
        return found and by_words[found[0]], number(r"(\d+) rounds?\b", heading)

    def buttons_named(self):
        return set(re.findall(r"\b[Pp]ress ([A-Z][\w ]*?)(?=[,.:]| below| to |$)", self.text, re.MULTILINE))


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1].replace("−", "-")) if found else None
