"""Find the texts that source code marks for translation. Babel's extractor misses those in f-strings."""

import ast
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from bot.words import GRAMMAR, NAMES

_TAKE_LITERALS = ("Words", "Plural", "say", "label")
_TAKE_WORDS_TOO = ("Refusal", "Forbidden", "at", "reading_in")


class Mark(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


class BadMarks(Exception):
    """Some sentences cannot be translated as written. The message has a line for each."""


def marks_in(sources: Mapping[str, str]) -> list[tuple[Mark, str]]:
    """Return each marked text with its file, given the source of each file."""
    found: list[tuple[Mark, str]] = []
    faults = []
    for file, source in sources.items():
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and call.args:
                try:
                    found += [(mark, file) for mark in marks_of(call) if mark.text]
                except ValueError as fault:
                    faults.append(f"{file}:{call.lineno}: {fault}")
    faults += _sharing_an_entry(found)
    if faults:
        raise BadMarks("\n".join(faults))
    return found


def _sharing_an_entry(found: list[tuple[Mark, str]]) -> Iterator[str]:
    """A catalogue knows an entry by its singular, so texts that share only that would get one translation."""
    first: dict[tuple[str, str], tuple[Mark, str]] = {}
    for mark, file in found:
        other, where = first.setdefault((mark.context, mark.text), (mark, file))
        if other != mark:
            yield f"{file}: {mark.text!r} has another plural in {where}, so reword one of them"


def slots_of(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def marks_of(call: ast.Call) -> Iterator[Mark]:
    name, first = called(call), call.args[0]
    given = {keyword.arg for keyword in call.keywords}  # None stands for **slots
    if name == "Term":
        yield from (Mark(text, context=NAMES) for text in map(_literal, _branches(first)) if text)
    elif name == "Grammar":
        yield Mark(_template(first, given), context=GRAMMAR)
    elif name == "Plural":
        one, many = (_template(form, given | {"count"}) for form in call.args[:2])
        yield Mark(one, many)
    elif isinstance(first, ast.Name) and None in given:
        return  # a function that hands its own template and slots on
    elif name in _TAKE_LITERALS or name in _TAKE_WORDS_TOO:
        for branch in _branches(first):
            if name in _TAKE_LITERALS or _is_text(branch):
                yield Mark(_template(branch, given))


def called(call: ast.Call) -> str:
    """Return the name of the function that is called, or an empty string."""
    match call.func:
        case ast.Attribute(attr="label", value=owner) if ast.unparse(owner) != "text":
            return ""  # too common a name to mean the same everywhere
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name
    return ""


def _branches(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.IfExp():
            return [*_branches(node.body), *_branches(node.orelse)]
        case ast.BoolOp():
            return [branch for value in node.values for branch in _branches(value)]
    return [node]


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_text(node: ast.expr) -> bool:
    """Return whether the node is a plain string. Anything else may be `Words` marked elsewhere."""
    formatted = isinstance(node, ast.Call) and called(node) in ("format", "str")
    return formatted or isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)


def _template(node: ast.expr, given: set[str | None]) -> str:
    template = _literal(node)
    if template is None:
        raise ValueError(f"write one whole literal, with slots, in place of {ast.unparse(node)}")
    slots = slots_of(template)
    if not all(slot.isidentifier() for slot in slots):
        raise ValueError(f"give every slot a plain name in {template!r}")
    if None not in given and (unfilled := slots - given):
        raise ValueError(f"nothing fills {{{min(unfilled)}}} in {template!r}")
    return template
