"""`/test`: what its words mean for each character, and whether the bot or the player throws the die."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import everyday, rolling
from bot.rules.interface import EverydayRules, Parry, RollRules, Step
from bot.rules.model import Character, Check, LastTest, Opponent, PendingTest, Ref, profile
from bot.rules.model.check import BARE_NUMBER
from bot.rules.text import names, skills, translated_input
from bot.rules.text.score_names import full_name
from bot.service.core import CallerContext, ChangeContext, Who, secrecy
from bot.service.core.guards import one_roll, require_in_scene
from bot.words import Term, Words, either, figure, joined, signed

_NUMBER = re.compile(r"[-+−]?[0-9]{1,9} ?%?")
_TOTAL = re.compile(r" −?[0-9]{1,3}$")  # ends a suggestion's label, which some clients send for its value


def test(
    turn: ChangeContext,
    stat: str,
    who: Who,
    modifier: int,
    roll: int | None,
    versus: str | None = None,
    hidden: bool = False,
) -> None:
    """Make an everyday test. Anyone may give a modifier for a character whom they control."""
    limits.within(Words("A modifier"), modifier, -limits.MODIFIER, limits.MODIFIER)
    turn.require_options(roll=roll)
    if hidden:
        turn.require_named_gm(Words("Only a named GM can make a secret test."))
    characters = turn.controlled(who)
    one_roll(roll, characters)
    turn.typed_a_secret = hidden

    def make(character: Character) -> Step:
        require_in_scene(character)
        asked = _asked(turn, character, stat)
        asked = asked.but(opponent=_opponent(turn, character, asked, versus)) if versus else asked
        trial = PendingTest(modifier=modifier).holding(asked)
        if hidden:  # it leaves no open test, which players could see
            made = everyday.rolled(turn.rules, character, trial, turn.play.dice.d100(roll), turn.play.dice)
            return Step(character, everyday.checked(turn.rules, character, made).but(secret=True))
        return Step(_throw_or_call(turn, character, trial, roll))

    turn.for_each(characters, make)


def _throw_or_call(
    turn: ChangeContext, character: Character, trial: PendingTest, roll: int | None
) -> Character:
    """Roll the test, unless it is somebody else's to roll. One like it that is waiting is settled instead."""
    asked, own = trial.of(Check), character.owner == turn.caller.user
    alike = (t for t in character.waiting if t.of(Check).but(opponent=None) == asked.but(opponent=None))
    waiting = next((t for t in alike if not asked.opponent or t.of(Check) == asked), None)
    if waiting and not own and roll is None:
        raise Refusal("{name} has that roll waiting already.", name=character.name)
    if waiting and waiting.modifier and trial.modifier not in (0, waiting.modifier) and not turn.gm:
        raise Refusal(
            "The GM has called for that test at {modifier}. Leave `modifier` out.",
            modifier=signed(waiting.modifier),
        )
    if waiting:
        return rolling.roll(
            turn.play, character, waiting.but(modifier=trial.modifier or waiting.modifier), roll
        )
    if own or roll is not None:
        return rolling.roll(turn.play, character, trial, roll)
    limits.room_for(Words("waiting rolls for one character"), len(character.waiting) + 1, limits.SOURCES)
    return rolling.call_for(turn.play, character, trial)


def _asked(seat: CallerContext, character: Character, text: str) -> Check:
    if _NUMBER.fullmatch(text := names.tidy(text)):
        number = int(text.replace("−", "-").rstrip(" %"))
        return Check("plain", BARE_NUMBER, number=limits.within(Words("A skill"), number, 0, limits.SCORE))
    return Check("plain", EverydayRules.of(seat.rules).called(_meant(seat, character, _TOTAL.sub("", text))))


def _meant(seat: CallerContext, character: Character, text: str) -> str:
    """Return the skill or characteristic that the text names, or begins the name of."""
    rules = EverydayRules.of(seat.rules)
    named, held = rules.called(skills.named(text)), _held(seat, character)
    if own := [skill for skill in held if names.key(skill) == names.key(named)]:
        return own[0]
    if kinds := [skill for skill in held if skills.group_of(skill) == named]:
        return f"{named} (Basic)" if f"{named} (Basic)" in kinds else _only(text, kinds)
    if skills.group_of(named) in (*rules.basic, *rules.advanced):
        return named
    if translated_input.says(text, "parry"):
        Parry.require(seat.rules)
        return "parry"
    stat = profile.stat_named(text, seat.state.settings.language)
    if stat in profile.UNTESTED:
        raise Refusal("{stat} is no percentage, so it cannot be tested.", stat=full_name(stat))
    if stat:
        return stat
    for choices in (held, _anyone_may_try(seat, character), skills.KNOWN):
        by_name: dict[str, str] = {full_name(choice): choice for choice in choices}
        if found := [by_name[name] for name in names.matches(text, by_name)]:
            return _only(text, found)
    if skills.group_of(named) in skills.KNOWN:
        return named
    guesses = names.near(text, map(full_name, choices_for(seat, character)))
    raise Refusal(
        joined(
            " ",
            [
                Words(
                    "{name} has no skill or characteristic called “{text}”.", name=character.name, text=text
                ),
                Words("Did you mean {names}?", names=either(guesses)) if guesses else "",
                "" if text[-1].isdigit() else rules.how_to_add(character, named),
            ],
        )
    )


def _only(text: str, found: list[str]) -> str:
    if found[1:]:
        raise Refusal(
            "{text} could be {names}. Type more of the name.",
            text=text,
            names=either(map(full_name, found[:5])),
        )
    return found[0]


def _held(seat: CallerContext, character: Character) -> list[str]:
    return list(dict.fromkeys(map(EverydayRules.of(seat.rules).called, character.skills)))


def _anyone_may_try(seat: CallerContext, character: Character) -> list[str]:
    rules = EverydayRules.of(seat.rules)
    tested = (stat for stat in character.profile if stat not in profile.UNTESTED)
    # Leadership is a score in some editions, and a skill in others.
    scores = (stat for stat in tested if rules.called(full_name(stat)) not in rules.basic)
    parry = ["parry"] * Parry.is_in(seat.rules)
    return [*scores, *parry, *sorted(rules.basic)]


def choices_for(seat: CallerContext, character: Character) -> list[str]:
    """Return what the character can test, their own skills first."""
    return list(dict.fromkeys([*_held(seat, character), *_anyone_may_try(seat, character)]))


def _opponent(seat: CallerContext, character: Character, asked: Check, text: str) -> Opponent:
    """Return the other side: a number, or a character with any skill or number after their name."""
    rules = EverydayRules.of(seat.rules)
    if _NUMBER.fullmatch(names.tidy(text)):
        number = _asked(seat, character, text)
        nobody = Character(id=0, name="", profile={})
        return Opponent(Ref(0, ""), rules.working(nobody, PendingTest().holding(number)), number.number)
    other, skill = _name_and_skill(seat, text)
    if other.id == character.id:
        raise Refusal(
            "{name} cannot be on both sides of a test. Name someone else in `versus`.", name=other.name
        )
    require_in_scene(other)
    usual = asked.but(stat=rules.opposed_by.get(skills.group_of(asked.stat), asked.stat), number=None)
    if not skill and asked.number is not None:
        raise Refusal("Say what {name} tests, as in `versus:{name} Cool`.", name=other.name)
    return everyday.opposing(seat.rules, other, _asked(seat, other, skill) if skill else usual, character)


def _name_and_skill(seat: CallerContext, text: str) -> tuple[Character, str]:
    """Split the text after the longest whole name, or else after its first word. A mob sends its first."""
    words = text.split()
    whole = {names.key(name) for c in seat.state.everyone for name in (c.name, (c.npc or c).name)}
    counts = (count for count in range(len(words), 0, -1) if names.key(" ".join(words[:count])) in whole)
    count = next(counts, 1)
    try:
        return seat.subject(" ".join(words[:count]))[0], " ".join(words[count:])
    except Refusal:
        if not names.matches(words[0], secrecy.labelled(seat.known)):
            raise
        raise Refusal(
            "A source of fear has no scores to test. Type a score in `versus`, or name an NPC. "
            "A GM adds one with `/npc add`."
        ) from None


def complete_stat(seat: CallerContext, typed: str, who: str | None = None) -> list[tuple[str, str]]:
    """Return the character's own skills first, each with today's total."""
    try:
        characters = seat.who(who)
    except Refusal:
        characters = []
    rules, character = EverydayRules.of(seat.rules), characters[0] if len(characters) == 1 else None
    scores = Character(id=0, name="", profile=dict.fromkeys(profile.STATS, 0))
    known = (
        choices_for(seat, character)
        if character
        else [*_skills_of(seat, characters), *choices_for(seat, scores)]
    )
    by_name: dict[str, str] = {full_name(stat): stat for stat in known}
    short = names.matches(typed, [Term(stat) for stat in known if stat in profile.STATS])
    found: list[tuple[str, str]] = [(typed, typed)] if _NUMBER.fullmatch(typed) else []
    exact = [full_name(stat) for stat in short if names.key(typed) in names.keys(stat)]
    for name in dict.fromkeys([*exact, *names.complete(typed, by_name, len(by_name))]):
        trial = PendingTest().holding(Check("plain", by_name[name]))
        if not character:
            found.append((name, by_name[name]))
        elif rules.can_make(character, trial):
            found.append((joined(" ", [name, figure(rules.working(character, trial).target)]), by_name[name]))
    return found


def _skills_of(seat: CallerContext, characters: Iterable[Character]) -> list[str]:
    return sorted({skill for character in characters for skill in _held(seat, character)})


def before_plain_roll(seat: CallerContext) -> tuple[dict[int, LastTest], list[Words]]:
    """Return the caller's latest tests, and a note on each character whose penalty `/roll` leaves out."""
    rules, notes = RollRules.of(seat.rules), []
    for character in seat.own:
        if rules.current(character) != character.profile:
            notes.append(
                Words("This leaves out {name}'s penalties. `/test` counts them.", name=character.name)
            )
    return {c.id: c.last_test for c in seat.own if c.last_test}, notes[:1]
