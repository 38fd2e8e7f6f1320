"""Comments for translators that say where a text is shown."""

import ast
from collections.abc import Iterable, Iterator

from bot.catalogue.marks import Mark, called, marks_of, slots_of

_BUTTON = "A button: short for a phone. At most 80 characters."
_FORM = "In a form. At most 45 characters."
_HINT = "A hint in a form. At most 100 characters."
# By the function that is given the text, and the text's place among its arguments.
_NOTES = {
    ("button", 0): _BUTTON,
    ("Button", 0): _BUTTON,
    ("Form", 0): _FORM,
    ("Field", 1): _FORM,
    ("Question", 1): _FORM,
    ("Field", 2): _HINT,
    ("Question", 2): _HINT,
    ("within", 0): "Fills {what} in “{what} must be from {low} to {high}, not {number}.”",
    ("room_for", 0): "Fills {things} in “That would make {count} {things}, and the limit is {most}.”",
    ("clean_text", 1): "Fills {what} in “{what} can have {most} characters at most…” "
    "and “{what} cannot hold…”",
    ("_one_of", 0): "Fills {what} in “{what} must be {allowed}, not “{value}”.”",
    ("text_of", 1): "The kind of file that was expected. "
    "It fills a slot in the refusals of bot/files/upload.py.",
}
_SHORT = 30  # a label longer than this in English is a footer


def notes_in(sources: Iterable[str]) -> dict[Mark, set[str]]:
    notes: dict[Mark, set[str]] = {}
    spare: dict[Mark, set[str]] = {}  # the slots that every use fills, and that English does without
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        for mark, note in _notes(node):
            notes.setdefault(mark, set()).add(note)
        if isinstance(node, ast.Call) and node.args:
            for mark in marks_of(node):
                given = {keyword.arg or "" for keyword in node.keywords} - slots_of(mark.plural or mark.text)
                spare[mark] = spare.get(mark, given) & given
    for mark, slots in spare.items():
        for slot in slots & {"source"}:
            notes.setdefault(mark, set()).add(f"May also use {{{slot}}}.")
    return notes


def _notes(node: ast.AST) -> Iterator[tuple[Mark, str]]:
    match node:
        case ast.Call(args=[ast.Constant(value=str(text)), ast.Constant(value=str(note))]) if (
            called(node) == "Grammar"
        ):
            yield from ((mark, note) for mark in marks_of(node))
        case ast.Call(args=[ast.Constant(value=str(text)), *_]) if called(node) == "label":
            note = "No Markdown. At most 80 characters." if len(text) <= _SHORT else "No Markdown."
            yield from ((mark, note) for mark in marks_of(node))
        case ast.Call():
            for place, argument in enumerate(node.args):
                if known := _NOTES.get((called(node), place)):
                    yield from ((mark, known) for mark in _marks_within(argument))
        case ast.Assign(targets=[ast.Name(id="label")]):
            yield from ((mark, _BUTTON) for mark in _marks_within(node.value))


def _marks_within(node: ast.expr) -> Iterator[Mark]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and call.args:
            yield from marks_of(call)
