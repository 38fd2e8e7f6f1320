"""Change what outlasts a scene: Insanity Points, disorders and Fate Points."""

import time
from typing import get_args

import msgspec

from bot.errors import Refusal
from bot.rules.base import Value, dice, limits
from bot.rules.engine import fate, rolling
from bot.rules.interface import Insanity, Step, Track, registry
from bot.rules.model import Character, Check, InsanityPoints, PendingTest, RollBreakdown, ref
from bot.rules.model import events as kinds
from bot.rules.text import names
from bot.service.core import Caller, CallerContext, ChangeContext, Outcome, RulesService, Who
from bot.service.core.guards import one_roll, require_in_scene
from bot.storage import offers
from bot.words import Term, Words, figure


class Naming(Value, frozen=True):
    """A disorder that waits for the GM to say which name they meant. The last is the name as typed."""

    campaign: int
    id: int
    who: list[int]
    names: list[str]
    note: str = ""


def _points(turn: ChangeContext, points: str) -> dice.Notation:
    turn.require_gm(Words("Only a GM can change Insanity Points."))
    notation = dice.parse(points)
    if notation.least < 0 or not 1 <= notation.most <= limits.IP_AT_ONCE:
        raise Refusal(
            "`points` must come to between 1 and {most}, and {points} may not.",
            most=figure(limits.IP_AT_ONCE),
            points=points,
        )
    return notation


def add_ip(
    turn: ChangeContext,
    who: str,
    points: str,
    reason: str | None,
    test: bool,
    modifier: int,
    roll: int | None,
) -> None:
    """Give characters Insanity Points. With `test`, only those who fail a test gain them."""
    turn.require_gm(Words("Only a GM can change Insanity Points."))
    if not test:
        if modifier or roll is not None:
            raise Refusal("`modifier` and `roll` belong to a test. Give `test:True`, or leave them out.")
        if not Insanity.is_in(turn.rules):
            turn.hints.append(turn.rules.refusal(Insanity, None).words)
        return shift_ip(turn, who, points, reason, 1)
    Insanity.require(turn.rules)
    turn.require_options(modifier=modifier, roll=roll)
    horror = Check("horror", points=str(_points(turn, points)), reason=names.clean_note(reason))
    characters = turn.player_characters(turn.who(who))
    one_roll(roll, [character for character in characters if not character.out])

    def face(character: Character) -> Step:
        require_in_scene(character)
        if roll is not None and (waiting := _waiting_horror(character, horror)):
            return Step(
                rolling.roll(turn.play, character, waiting.but(modifier=modifier or waiting.modifier), roll)
            )
        limits.room_for(Words("waiting rolls for one character"), len(character.waiting) + 1, limits.SOURCES)
        return Step(rolling.test(turn.play, character, PendingTest(modifier=modifier).holding(horror), roll))

    return turn.for_each(characters, face)


def _waiting_horror(character: Character, horror: Check) -> PendingTest | None:
    """Return the waiting roll for this horror. A command that gives no reason may mean any."""
    alike = [trial for trial in character.waiting if trial.of(Check).but(reason="") == horror.but(reason="")]
    named = [trial for trial in alike if names.key(trial.of(Check).reason) == names.key(horror.reason)]
    return next(iter(named if named or horror.reason else alike), None)


def shift_ip(turn: ChangeContext, who: str, points: str, reason: str | None, sign: int) -> None:
    """Add or remove Insanity Points, rolling any dice separately for each character."""
    notation, note = _points(turn, points), names.clean_note(reason)

    def shift(character: Character) -> Step:
        if sign < 0 and not character.of(InsanityPoints).points:
            raise Refusal("{name} has no Insanity Points to remove.", name=character.name)
        roll = turn.play.dice.roll(notation)
        working = RollBreakdown(insanity=roll) if roll.faces else None
        ip = max(sign * roll.total, -character.of(InsanityPoints).points)
        return Step(character, kinds.IpChanged(ref(character), ip=ip, reason=note, working=working))

    turn.for_each(turn.player_characters(turn.who(who)), shift)


def test_insanity(turn: ChangeContext, who: Who, roll: int | None = None) -> None:
    turn.require_options(roll=roll)
    track, characters = Track.of(turn.rules), turn.player_characters(turn.controlled(who))
    track.require_tests()
    one_roll(roll, [character for character in characters if track.is_due(character)])

    def test(character: Character) -> Step:
        if not (trial := track.trial(character)):
            return track.test(character, roll, turn.play.dice)
        waiting = next((other for other in character.waiting if other.but(id=0) == trial), None)
        if roll is not None or turn.state.settings.rolls != "table":
            return Step(rolling.roll(turn.play, character, waiting or trial, roll))
        if waiting:
            raise Refusal(
                "{name}'s test is waiting for its d100. Give it to `/disorder test` as `roll`, "
                "or use the buttons on `/status`.",
                name=character.name,
            )
        return Step(rolling.call_for(turn.play, character, trial))

    turn.for_each(characters, test)


def add_disorder(
    turn: ChangeContext, who: Who, name: str | None, *, owed: int | None = None, note: str | None = None
) -> None:
    """Give a disorder. `owed` is the number due when the button was made, to stop a double press."""
    turn.require_gm(Words("Only a GM can give a disorder."))
    disorder = None if name is None else names.clean_label(name)
    text, track = names.clean_note(note), Track.of(turn.rules)

    def add(character: Character) -> Step:
        if owed not in (None, Track.of(turn.rules).owed(character)):
            raise Refusal("{name}'s disorder has been settled already.", name=character.name)
        had = track.afflictions(character)
        if text and (held := [other for other in had if names.key(other) == names.key(disorder or "")]):
            return _with_note(Step(character), held[0], text)
        step = track.afflict(character, disorder, turn.play.dice)
        new = [other for other in track.afflictions(step.character) if other not in had]
        return _with_note(step, new[0], text) if text and new else step

    turn.for_each(turn.player_characters(turn.who(who)), add)


def name_to_ask(seat: CallerContext) -> Words | None:
    """Return the rules' word for an affliction if the GM must name one, or None if it is rolled."""
    seat.require_gm(Words("Only a GM can give a disorder."))
    return None if Track.of(seat.rules).rolled else Track.of(seat.rules).affliction_title


def _with_note(step: Step, affliction: str, text: str) -> Step:
    character = step.character
    noted = kinds.AfflictionNoted(ref(character), affliction=affliction, text=text)
    return Step(character.but(notes=character.notes | {affliction: text}), *step.events, noted)


async def give_disorder(
    service: RulesService, caller: Caller, who: Who, name: str | None, note: str | None = None
) -> Outcome | Naming:
    """Give a disorder, or ask first if the name is only part of a listed one."""
    typed = names.key(name or "")
    listed = (
        await service.look(caller, lambda seat: [*map(Term, Track.of(seat.rules).listed)]) if typed else ()
    )
    begun = names.matches(typed, listed) or names.matches(f"the {typed}", listed)
    if not name or not typed or not begun or typed in names.keys(begun[0]):
        return await service.change(caller, add_disorder, who, name, note=note)
    asked: list[Naming] = []

    async def ask(turn: ChangeContext) -> None:
        asked.clear()  # a long change may be played again
        turn.require_gm(Words("Only a GM can give a disorder."))
        ids = [character.id for character in turn.player_characters(turn.who(who))]
        naming = Naming(
            turn.record.id,
            turn.play.new_id(),
            ids,
            [*map(str, begun), names.clean_label(name)],
            names.clean_note(note),
        )
        stored = msgspec.json.encode(naming).decode()
        await offers.keep(turn.connection, naming.campaign, naming.id, stored, int(time.time()))
        asked.append(naming)

    await service.change(caller, ask)
    return asked[0]


async def name_disorder(turn: ChangeContext, offer: int, which: int) -> None:
    turn.require_gm(Words("Only a GM can give a disorder."))
    stored = await offers.take(turn.connection, turn.record.id, offer)
    if stored is None:
        raise Refusal(
            "That choice has been made already, or its moment has passed. Use `/disorder add` again."
        )
    naming = msgspec.json.decode(stored, type=Naming)
    add_disorder(turn, naming.who, naming.names[which], note=naming.note)


def remove_disorder(turn: ChangeContext, who: str, name: str) -> None:
    turn.require_gm(Words("Only a GM can remove a disorder."))
    track = Track.of(turn.rules)

    def cure(character: Character) -> Step:
        step = track.cure(character, name)
        left = (kind(turn.rules).afflictions(step.character) for kind in registry.tracks().values())
        cured = set(track.afflictions(character)).difference(*left)
        notes = {other: text for other, text in character.notes.items() if other not in cured}
        return Step(step.character.but(notes=notes), *step.events)

    turn.for_each(turn.player_characters(turn.who(who)), cure)


def spend_fate(
    turn: ChangeContext, who: Who, reason: fate.Reason, note: str | None, *, seen: int | None = None
) -> None:
    """Spend a Fate Point. `seen` is the total when the button was made, to stop a double press."""
    note = names.clean_note(note)
    if reason not in get_args(fate.Reason):
        raise Refusal("“{reason}” should be death or maiming.", reason=reason)

    def spend(character: Character) -> Step:
        if character.fate and seen not in (None, character.fate):
            raise Refusal(
                "{name}'s Fate has changed since that card. Use `/fate spend`.", name=character.name
            )
        step = fate.spend(character, reason, note)
        if character.out:
            turn.remarks.append(
                Words(
                    "{name} was out of the scene already. If that was the same death, `/undo`.",
                    name=character.name,
                )
            )
        lost = [trial for trial in character.waiting if trial not in step.character.waiting]
        return Step(step.character, *step.events, *turn.play.dropping(character, lost).events)

    turn.for_each(turn.player_characters(turn.controlled(who)), spend)


def set_fate(turn: ChangeContext, who: str, points: int) -> None:
    turn.require_gm(Words("Only a GM can set Fate Points."))
    limits.within(Words("Fate"), points, 0, limits.FATE)
    turn.for_each(
        turn.player_characters(turn.who(who)),
        lambda c: Step(c.but(fate=points), kinds.FateSet(ref(c), points=points)),
    )
