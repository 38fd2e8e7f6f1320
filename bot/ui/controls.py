"""Buttons and forms. All that they need is in their ids, so they outlive a restart."""

import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord

from bot.ui.text import clip

# A permanent format: cards stay in channels for years.
_ID = re.compile(r"fear1:([a-z-]+)((?::[0-9]{1,10}){1,6})(?:@([0-9]{1,10}(?:\.[0-9]{1,10}){1,2}))?")


class Verb(StrEnum):
    """The action of a button. Each comment lists the numbers in its id after the campaign's."""

    FACE = "face"  # source, as Terror
    TEST_NPCS = "test-npcs"  # the same
    SPACER = "spacer"  # greyed out, where a second tap would land
    POST = "post"  # the number of a card that is held back
    APPROACH = "approach"  # source (or the scene, for any), character (0 to ask), everyone
    ENGAGE = "engage"  # the same
    OUT_OF_SIGHT = "out-of-sight"  # the same
    CORNERED = "cornered"  # the same
    SOURCE_GONE = "source-gone"  # source
    NEXT_ROUND = "next-round"  # scene, round
    UNDO = "undo"  # entry
    ROLL = "roll"  # latest waiting roll, character (0 for one's own)
    ROLL_THE_REST = "roll-the-rest"  # latest waiting roll
    ENTER_ROLL = "enter-roll"  # latest waiting roll
    INSANITY_TEST = "insanity-test"  # character
    ROLL_DISORDER = "roll-disorder"  # character, disorders owed
    SPEND_FATE = "spend-fate"  # character, Fate Points, on death
    ANOTHER = "another"  # offer
    TEST_PARTY = "test-party"  # offer
    GUESS = "guess"  # offer, which guess
    JOIN = "join"  # offer, 1 to ask for WP
    RATE = "rate"  # offer
    HISTORY = "history"  # character (0 for all), before which entry
    LEDGER = "ledger"  # character, before which entry
    FORGET = "forget"
    AS_TYPED = "as-typed"  # offer
    NAME_DISORDER = "name-disorder"  # offer, which name
    END_SCENE = "end-scene"  # scene
    SURVIVE = "survive"  # which of the ways
    EXPOSE = "expose"  # offer
    SPENDING = "spending"  # character (0 for one's own)
    SPEND = "spend"  # character, the use's number, the character's stamp, later failed tests to pass over
    MOVE = "move"  # any other move of the rule set: its number, then as for APPROACH
    CHOOSE = "choose"  # as for MOVE, and then the place of one of the move's choices
    FOLLOW_UP = "follow-up"  # its number, character, target (0 to ask)
    PANEL = "panel"  # character (0 for one's own, or the GM's panel)
    FILL_IN = "fill-in"  # the number of one of the panel's forms, character
    REVEAL = "reveal"  # source
    SPLIT = "split"  # the change whose characters go
    OWN_LEDGER = "own-ledger"  # character (0 for one's own)
    CLAIM = "claim"  # character (0 to ask, and to turn the card into the roster)
    GIVE_BACK = "give-back"  # character
    SAME_PLAYER = "same-player"  # offer, the character to rename (0 to add another)
    FACE_AS = "face-as"  # offer
    NAME_CREATURE = "name-creature"  # offer, 1 for the creature that is listed already
    # The welcome card's. Each begins with its offer.
    EDITION = "edition"  # the rule set's number
    LANGUAGE = "language"
    BE_GM = "be-gm"
    SIT_DOWN = "sit-down"  # the number of the rule set that asks (0 on the button), 1 to test alone
    WELCOME_CLAIM = "welcome-claim"
    SPRING = "spring"
    PARTY_FILE = "party-file"
    LEAVE = "leave"
    STEP_DOWN = "step-down"


ROLLS = (Verb.ROLL, Verb.ENTER_ROLL, Verb.ROLL_THE_REST)
_VERBS = frozenset(map(str, Verb))
_MOVES = (Verb.APPROACH, Verb.ENGAGE, Verb.OUT_OF_SIGHT, Verb.CORNERED)


@dataclass(frozen=True)
class Surface:
    """Which card a message holds.

    A test card has its source's id and its round. A board, or the summary that it becomes, has its scene's
    id and no round. The answer to any other command has neither, and a call for rolls has only a round.
    """

    id: int
    round: int = 0
    entry: int = 0  # the change that it records; 0 on a board, and on release 2's cards

    @property
    def is_call(self) -> bool:
        return bool(self.round) and not self.id

    @property
    def is_board(self) -> bool:
        return bool(self.id) and not self.round


@dataclass(frozen=True)
class Press:
    verb: Verb
    campaign: int
    numbers: tuple[int, ...] = ()
    on: Surface | None = None  # the card that its result belongs on

    @property
    def custom_id(self) -> str:
        on = f"@{self.on.id}.{self.on.round}" if self.on else ""
        on += f".{self.on.entry}" if self.on and self.on.entry else ""
        return ":".join(map(str, ("fear1", self.verb, self.campaign, *self.numbers))) + on

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        found = _ID.fullmatch(custom_id)
        if not found or found[1] not in _VERBS:
            return None
        campaign, *numbers = map(int, found[2].split(":")[1:])
        return cls(
            Verb(found[1]),
            campaign,
            tuple(numbers),
            Surface(*map(int, found[3].split("."))) if found[3] else None,
        )


@dataclass(frozen=True)
class Button:
    label: str
    press: Press
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    row: int | None = None
    disabled: bool = False

    def at(self, row: int | None, on: Surface | None = None) -> "Button":
        """Return a copy in `row` that updates the card `on`. This is quicker than `replace`."""
        press = self.press
        press = Press(press.verb, press.campaign, press.numbers, on) if on else press
        return Button(self.label, press, self.style, row, self.disabled)


def button(label: str, verb: Verb, campaign: int, *numbers: int, main: bool = False) -> Button:
    style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
    return Button(label, Press(verb, campaign, numbers), style)


def move_number(key: str) -> int:
    return zlib.crc32(key.encode())


def move_press(key: str, campaign: int, *numbers: int) -> Press:
    """Return the `Press` for a move, using the move's own `Verb` if it has one."""
    if key in _MOVES:
        return Press(Verb(key), campaign, numbers)
    return Press(Verb.MOVE, campaign, (move_number(key), *numbers))


@dataclass(frozen=True)
class Field:
    id: str
    label: str
    hint: str
    longest: int
    required: bool = True
    choices: tuple[tuple[str, str], ...] = ()  # labels and values, for a list to pick from
    takes_file: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    press: Press
    fields: list[Field]


def view_of(buttons: list[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in buttons[:25]:
        view.add_item(
            discord.ui.Button(
                label=clip(item.label, 80),
                custom_id=item.press.custom_id,
                style=item.style,
                row=item.row,
                disabled=item.disabled,
            )
        )
    view.stop()  # or discord.py would keep it in memory for ever
    return view


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.press.custom_id)
    for item in form.fields:
        hint = clip(item.hint, 100) if item.takes_file else None  # an upload has no placeholder
        modal.add_item(discord.ui.Label(text=clip(item.label, 45), description=hint, component=_box(item)))
    modal.stop()
    return modal


def _box(item: Field) -> discord.ui.Item[discord.ui.Modal]:
    if item.takes_file:
        return discord.ui.FileUpload(custom_id=item.id, required=item.required)
    hint = clip(item.hint, 100) or None
    if not item.choices:
        return discord.ui.TextInput(
            custom_id=item.id, placeholder=hint, max_length=item.longest, required=item.required
        )
    options = [
        discord.SelectOption(label=clip(name, 100), value=value, default=len(item.choices) == 1)
        for name, value in item.choices
    ]
    return discord.ui.Select(
        custom_id=item.id,
        placeholder=hint,
        options=options,
        required=item.required,
        min_values=int(item.required),
    )


class Filled(dict[str, str]):
    """What was typed or chosen in a form, by field id, and the files that came with it."""

    files: list[discord.Attachment]


def filled_in(interaction: discord.Interaction) -> Filled:
    data: Any = interaction.data
    parts = data["components"]
    boxes = [box for part in parts for box in part.get("components") or [part["component"]]]
    filled = Filled(
        {box["custom_id"]: (box.get("value") or "".join(box.get("values") or ())).strip() for box in boxes}
    )
    attached = data.get("resolved", {}).get("attachments", {})
    filled.files = [discord.Attachment(data=file, state=interaction._state) for file in attached.values()]
    return filled
