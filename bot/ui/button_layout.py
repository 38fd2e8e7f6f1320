"""Arrange a card's buttons in rows, and keep them from shifting between taps."""

from dataclasses import replace

import discord

from bot.ui.controls import ROLLS, Button, Press, Surface, Verb

_ACROSS, _ROWS = 5, 5
_REPEATS = (Verb.NEXT_ROUND, Verb.UNDO)  # buttons that reappear at once and act again on each press
Slot = tuple[int, int]


def in_rows(buttons: list[Button], on: Surface | None) -> list[Button]:
    """Return the buttons in rows. Roll buttons have the first, so that removing them moves none sideways."""
    rolls = [button for button in buttons if button.press.verb in ROLLS]
    rest = [button for button in buttons if button.press.verb not in ROLLS][: _ACROSS * (_ROWS - 1)]
    return _placed([rolls, *(rest[start : start + _ACROSS] for start in range(0, len(rest), _ACROSS))], on)


def keeping_positions(buttons: list[Button], message: discord.Message, pressed: Button) -> list[Button]:
    """Return the buttons arranged so that a double tap cannot hit a different action."""
    slot = _slot_of(message, pressed.press.custom_id)
    rows = [[button for button in buttons if button.row == row] for row in range(_ROWS)]
    if slot is None or slot[1] >= len(rows[slot[0]]):
        return buttons
    (row, column), there = slot, rows[slot[0]][slot[1]]
    if there.press == pressed.press:
        return buttons
    # Discord refuses an id that stands twice, and the label may have changed with the language.
    by_id = (b for b in buttons if b.press == pressed.press)
    by_label = (b for b in buttons if (b.press.verb, b.label) == (pressed.press.verb, pressed.label))
    same = next(by_id, None) or next(by_label, None)
    if same and pressed.press.verb in _REPEATS and same.press != pressed.press:
        same, pressed = None, Button("✓", Press(Verb.SPACER, pressed.press.campaign))
    if same and same.row is not None and rows[same.row].index(same) == column:
        rows[row], rows[same.row] = rows[same.row], rows[row]
        return _placed(rows)
    if same and same.row is not None:
        rows[same.row][rows[same.row].index(same)], rows[row][column] = there, same
        return _placed(rows)
    rows[row].insert(column, replace(pressed, disabled=True))
    for full, below in zip(rows, [*rows[1:], []], strict=True):
        below[:0], full[_ACROSS:] = full[_ACROSS:], []
    return _placed(rows)


def redrawn_in_private(buttons: list[Button], message: discord.Message, press: Press) -> list[Button]:
    """Return the same for a private card, unless these are the buttons of another card altogether."""
    if pressable(message).isdisjoint(button.press.custom_id for button in buttons):
        return buttons
    rows = _placed([buttons[start : start + _ACROSS] for start in range(0, len(buttons), _ACROSS)])
    return keeping_positions(rows, message, Button(label_of(message, press.custom_id), press))


def label_of(message: discord.Message, custom_id: str) -> str:
    slot = _slot_of(message, custom_id)
    return str(getattr(_rows(message)[slot[0]][slot[1]], "label", "")) if slot else ""


def pressable(message: discord.Message) -> set[str]:
    return {item.custom_id for row in _rows(message) for item in row if item.custom_id and not item.disabled}


def _rows(message: discord.Message) -> list[list[discord.Button | discord.SelectMenu]]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [[item for item in row.children if not isinstance(item, discord.TextInput)] for row in rows]


def _slot_of(message: discord.Message, custom_id: str) -> Slot | None:
    slots = ((r, c, item) for r, row in enumerate(_rows(message)) for c, item in enumerate(row))
    return next(((r, c) for r, c, item in slots if item.custom_id == custom_id), None)


def _placed(rows: list[list[Button]], on: Surface | None = None) -> list[Button]:
    return [button.at(number, on) for number, row in enumerate(filter(None, rows)) for button in row]
