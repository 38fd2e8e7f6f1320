"""Parse `/roll`'s text: arithmetic on dice, with repeats, a target and a label. Charts use `dice.parse`."""

import re
from collections.abc import Iterator
from typing import Literal

from bot.errors import Refusal
from bot.rules.base import Dice, Notation, Roll, Value, dice, limits
from bot.rules.model import Bestiary, profile
from bot.rules.text import names, vocabulary
from bot.words import Words

_LONGEST = 60
_DIE = "[dkwtдк]"  # die, kość, Würfel, tärning, and both Russian spellings
_SIGNS = str.maketrans("−–—·÷", "---*/")
_DICE = re.compile(
    rf"(?P<count>[0-9]*) ?{_DIE} ?(?P<sides>[0-9]+|%)(?: ?(?P<keep>k[hl]?[0-9]*)(?![^\W\dx]))?", re.I
)
_NUMBER = re.compile("[0-9]+")
_OPERAND = rf"[-+ ]*(?:[0-9(]|{_DIE} ?[0-9%])"
_ADD = re.compile(rf"[-+](?={_OPERAND})", re.I)
_MULTIPLY = re.compile(rf"[*x×/](?={_OPERAND})", re.I)
_REPEAT = re.compile(rf"([0-9]+)(?: ?#(?={_OPERAND})|[x×] |x(?=[0-9]*{_DIE}))", re.I)
_TARGET = re.compile(
    r"(?:(?P<sign><=?|>=?|=<|[≤≥])|(?<![^\W\d])(?:vs?\.?|versus|against|gegen|contre|contra|przeciw(?:ko)?|"
    r"(?:under|below|unter|sous|bajo|pod|poniżej)(?= ?[0-9]| \w+ ?[0-9]{2}))(?![^\W\d]))"
    r" ?(?P<score>(?:[^\W\d_]+ ){0,4}?(?:[^\W\d_]+(?: ?[:=] ?| )?)??)(?=-?[0-9(])",
    re.I,
)
_COUNT = re.compile(r"1?[0-9](?![0-9%]| ?[-+*/×] ?[0-9(])(?: ([^\W\d_]+))?")  # few enough to be foes
_NO_SUM = re.compile(r"[x×]|/(?! ?[2-4]\b)", re.I)  # after a target: repeats, or a second score
_LEADING_LABEL = re.compile(r"([^0-9:#\[(][^:#\[]*):")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
# What a label may not hold unless it is marked as one: it was probably meant to count.
_MEANT_TO_COUNT = re.compile(
    rf"^[-+*/<>=0-9]|[-+*×/<>=] ?[0-9]|(?<!\w)[0-9]*{_DIE}[0-9%]+(?!\w)"
    r"|^(?:drop|keep|reroll) (?:low|high|[0-9])"
    # Other bots' options, such as `e6`, `ro1`, `min 2` and `adv`.
    r"|^(?:!|[a-z]{1,3}[0-9]|(?:r[or]?|t|min|max|over|above) [0-9])"
    r"|^(?:explod\w+|(?:dis)?adv(?:antage)?|dis|i?e|d[lh])(?: (?:on )?[0-9]|$)",
    re.I,
)
Comparison = Literal["≤", "<", "≥", ">"]
_COMPARISONS: dict[str, Comparison] = {"<": "<", ">": ">", ">=": "≥", "≥": "≥"}


class Operation(Value, frozen=True):
    left: "Node"
    operator: str
    right: "Node"


class Group(Value, frozen=True):
    inner: "Node"
    negated: bool = False


Node = int | Notation | Operation | Group


class Target(Value, frozen=True):
    comparison: Comparison
    number: int

    @property
    def at_most(self) -> int | None:
        """The highest total that passes, where low is good."""
        return {"≤": self.number, "<": self.number - 1}.get(self.comparison)

    def met_by(self, total: int) -> bool:
        if self.at_most is not None:
            return total <= self.at_most
        return total > self.number or (self.comparison == "≥" and total == self.number)


class ExpressionResult(Value, frozen=True):
    total: int
    rolls: tuple[Roll, ...]


class Expression(Value, frozen=True):
    tree: Node
    times: int = 1
    target: Target | None = None
    label: str = ""

    @property
    def is_d100(self) -> bool:
        return self.tree == dice.D100

    @property
    def divides(self) -> bool:
        return any(isinstance(node, Operation) and node.operator == "/" for node in _nodes(self.tree))

    def throw(self, source: Dice) -> list[ExpressionResult]:
        return [_throw(self.tree, source) for _ in range(self.times)]

    def written(self, dice_as: Iterator[str] | None = None) -> str:
        """Return the arithmetic as text, with each group of dice as its notation or the next of `dice_as`."""
        return _written(self.tree, dice_as)


def parse(text: str) -> Expression:
    text = names.clean_text(text, Words("A roll"), _LONGEST + limits.NOTE)
    reader = _Parser(text)
    times = int(found[1]) if (found := reader.take(_REPEAT)) else 1
    tree = reader.sum()
    target = reader.target(tree)
    label = reader.label()
    count = sum(node.terms[0].count for node in _nodes(tree) if isinstance(node, Notation))
    if not count and (isinstance(tree, int) or target or times > 1):
        sides = tree if isinstance(tree, int) and 1 < tree <= limits.SIDES else 100
        raise Refusal("“{text}” has no dice in it. Did you mean `d{sides}`?", text=text, sides=sides)
    limits.within(Words("The number of repeats"), times, 1, limits.DICE)
    limits.room_for(Words("dice"), count * times, limits.DICE)
    return Expression(tree, times, target, label)


class _Parser:
    """A recursive descent parser. `rest` is what has not been read."""

    def __init__(self, text: str) -> None:
        self.text, self.rest, self.used = text, text, 0
        self.labels: list[str] = []
        if (found := _LEADING_LABEL.match(text)) and not _DICE.match(text):
            self.labels, self.rest = [found[1]], text[found.end() :]

    def take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        while note := _BRACKETED.match(self.rest.lstrip()):
            self.labels.append(note[1])
            self.rest = " " + self.rest.lstrip()[note.end() :]
        rest = self.rest.lstrip()
        if found := re.match(pattern, rest.translate(_SIGNS)):
            self.rest, self.used = rest[found.end() :], self.used + found.end()
        if self.used > _LONGEST:
            raise Refusal("Dice can be written in {most} characters at most.", most=_LONGEST)
        return found

    def sum(self) -> Node:
        node = self.product()
        while found := self.take(_ADD):
            node = Operation(node, found[0], self.product())
        return node

    def product(self) -> Node:
        node = self.factor()
        while found := self.take(_MULTIPLY):
            node = Operation(node, "/" if found[0] == "/" else "×", self.factor())
        return node

    def factor(self) -> Node:
        if sign := self.take("[-+]"):
            return Group(self.factor(), negated=True) if sign[0] == "-" else self.factor()
        if self.take(r"\("):
            inner = self.sum()
            if not self.take(r"\)"):
                raise self.not_dice()
            return Group(inner)
        if found := self.take(_DICE):
            sides = {"00": "100", "000": "1000"}.get(found["sides"], found["sides"])
            return dice.parse(f"{found['count']}d{sides}{found['keep'] or ''}")
        if found := self.take(_NUMBER):
            return limits.within(Words("A number in dice"), int(found[0]), 0, 100_000)
        raise self.not_dice()

    def target(self, rolled: Node) -> Target | None:
        # Words may stand before it, as in `d100 nerve vs 42`.
        found = _TARGET.search(self.rest.partition("#")[0].translate(_SIGNS))
        if not found or self.rest.count("[", 0, found.start()) > self.rest.count("]", 0, found.start()):
            return None
        words = re.findall(r"\w+", found["score"])
        if not _ends_in_a_score(words):
            if len(words) > 2:
                return None
            if _counts_foes(found, words, rolled):
                raise _ambiguous_label(self.rest.partition("#")[0].strip())
        self.labels += [self.bare(self.rest[: found.start()]), *words]
        self.rest = written = self.rest[found.end() :]
        tree = self.sum()
        if _NO_SUM.search(_BRACKETED.sub("", written).removesuffix(_BRACKETED.sub("", self.rest))):
            raise self.not_dice()
        if any(isinstance(node, Notation) for node in _nodes(tree)):
            raise Refusal("A target is a number, as in `d100 vs 42`. Roll the other dice on their own.")
        self.rest = self.rest.removeprefix("%")
        rival = _TARGET.search(_unmarked(self.rest))
        if rival and not rival["sign"] and len(rival["score"].split()) < 3:
            raise Refusal("A roll has one target. For an opposed test, use `/test` with `versus`.")
        return Target(_COMPARISONS.get(found["sign"] or "", "≤"), _throw(tree, Dice()).total)

    def label(self) -> str:
        bare, _, marked = self.rest.partition("#")
        numbered = re.findall(r"(\D+)[0-9]{2}", _unmarked(bare))
        if any(_ends_in_a_score(words.split()) for words in numbered):  # d100 Cool 45
            raise _ambiguous_label(bare.strip())
        parts = [*self.labels, self.bare(bare), marked]
        return names.clean_note(" ".join(parts))

    def bare(self, text: str) -> str:
        """Return a label that has no `#` or brackets. Refuse one that could be part of the roll."""
        words = re.sub(r"^[\s,;:]*(?:[-–—] )?", "", text)
        glued = words and (words == text or text[0] != " " != text[1]) and not text.startswith("[")
        unmarked = _unmarked(words)
        if glued or unmarked in ("x", "vs", ")") or re.fullmatch(r"[-+*/×<>=!]+", unmarked):
            raise self.not_dice()
        if _MEANT_TO_COUNT.search(unmarked.translate(_SIGNS)):
            raise _ambiguous_label(words)
        return _BRACKETED.sub(r"\1", words)

    def not_dice(self) -> Refusal:
        return Refusal(
            "“{text}” is not dice. Try `d100 vs 42`, `2d10+3 # falling`, `(d6+1)*10`, `3#d100` or `4d6kh3`.",
            text=self.text,
        )


def _unmarked(text: str) -> str:
    """Return the text without what `#` or brackets mark as a label, and without mentions."""
    return _BRACKETED.sub("", names.MENTION.sub("", text.partition("#")[0])).strip()


def _ambiguous_label(text: str) -> Refusal:
    return Refusal(
        "“{text}” could be part of the roll or a label. Put a target after `vs`, and a label last, "
        "after `#`: `d100 vs 42 # nerve`.",
        text=text,
    )


def _ends_in_a_score(words: list[str]) -> bool:
    named = (vocabulary.meaning("scores", "".join(words[start:])) for start in range(len(words)))
    return any(score and score not in profile.UNTESTED for score in named)


def _counts_foes(target: re.Match[str], words: list[str], rolled: Node) -> bool:
    """Return whether the target's number may belong to the words beside it: `vs 2 trolls`, `vs Troll 2`."""
    if target["score"][-1:].isalpha():  # joined to it, as in `vs d10`
        return True
    count = None if target["sign"] else _COUNT.match(target.string, target.end())
    beside = [*words, *filter(None, count.groups())] if count else []
    return bool(beside) and (rolled == dice.D100 or any(map(Bestiary().exactly, beside)))


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Operation):
        yield from _nodes(node.left)
        yield from _nodes(node.right)
    elif isinstance(node, Group):
        yield from _nodes(node.inner)


def _throw(node: Node, source: Dice) -> ExpressionResult:
    match node:
        case int():
            return ExpressionResult(node, ())
        case Notation():
            roll = source.roll(node)
            return ExpressionResult(roll.total, (roll,))
        case Group():
            inner = _throw(node.inner, source)
            return inner.but(total=-inner.total) if node.negated else inner
    left, right = _throw(node.left, source), _throw(node.right, source)
    total = _calculate(left.total, node.operator, right.total)
    return ExpressionResult(
        limits.within(Words("A total"), total, -limits.TALLY, limits.TALLY), left.rolls + right.rolls
    )


def _calculate(left: int, operator: str, right: int) -> int:
    if operator != "/":
        return {"+": left + right, "-": left - right, "×": left * right}[operator]
    if not right:
        raise Refusal("That divides by 0.")
    return -(-left // right)


def _written(node: Node, dice_as: Iterator[str] | None) -> str:
    match node:
        case int():
            return str(node)
        case Notation():
            return next(dice_as) if dice_as else str(node)
        case Group():
            inner = _written(node.inner, dice_as)
            return f"−{inner}" if node.negated else f"({inner})"
    return f"{_written(node.left, dice_as)} {node.operator.replace('-', '−')} {_written(node.right, dice_as)}"
