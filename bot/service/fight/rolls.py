"""Rolls other than the first fear test: waiting ones and rerolls."""

from bot.errors import Refusal
from bot.rules.engine import rerolls, rolling, scenes
from bot.rules.engine.rolling import without_plain_tests
from bot.rules.interface import CreatureRules, Parry, Ratings, RollRules, RuleSet
from bot.rules.interface.registry import rules_of
from bot.rules.model import Character, PendingTest, Source, check, profile
from bot.service.core import CallerContext, ChangeContext, Who
from bot.service.core.guards import one_roll
from bot.words import Term, Words

NOTHING_WAITS = Words("Those rolls have been made already. `/status` shows any that are waiting.")


def amended(rules: RuleSet, trial: PendingTest, rating: int | None, modifier: int | None) -> PendingTest:
    trial = trial if rating is None else Ratings.of(rules).corrected(trial, rating)
    return trial if modifier is None else trial.but(modifier=modifier)


def _waiting(up_to: int, characters: list[Character]) -> list[tuple[Character, PendingTest]]:
    """Return the waiting rolls with ids up to `up_to`, so that an old button takes no newer roll."""
    return [
        (character, trial) for character in characters for trial in character.waiting if trial.id <= up_to
    ]


def mine(seat: CallerContext, up_to: int) -> list[tuple[Character, PendingTest]]:
    """Return the caller's waiting rolls, or everyone's for a GM who has no character."""
    everyone = list(seat.state.characters.values())
    found = _waiting(up_to, seat.owned_by(seat.caller.user) or (everyone if seat.gm else []))
    if not found:
        not_yours = Words("None of your characters has a roll waiting here.")
        raise Refusal(not_yours if _waiting(up_to, everyone) else NOTHING_WAITS)
    return found


def mine_by_source(seat: CallerContext, up_to: int) -> list[tuple[Character, PendingTest, str]]:
    seat.require_options(roll=1)
    rules = rules_of(seat.known)
    return [(c, trial, RollRules.of(rules).test_name(trial)) for c, trial in mine(seat, up_to)]


def roll_waiting(turn: ChangeContext, up_to: int, who: Who, typed: dict[int, int] | None = None) -> None:
    """Make the waiting rolls. With `typed`, make only those for which it gives a d100 result."""
    due = _waiting(up_to, turn.controlled(who))
    if typed is not None:
        due = [(character, trial) for character, trial in due if trial.id in typed]
    if not due:
        raise Refusal(NOTHING_WAITS)
    for character, trial in due:
        roll = typed[trial.id] if typed else None
        turn.require_options(roll=roll)
        rolling.settle(turn.play, turn.state.characters[character.id], trial, roll)


def enter_rolls(turn: ChangeContext, typed: dict[int, int]) -> None:
    who = [c.id for c in turn.state.characters.values() if any(trial.id in typed for trial in c.waiting)]
    if not who:
        raise Refusal(NOTHING_WAITS)
    roll_waiting(turn, max(typed), who, typed)


def roll_the_rest(turn: ChangeContext, up_to: int) -> None:
    turn.require_gm(Words("Only a GM can roll for everyone."))
    roll_waiting(turn, up_to, [character.id for character in turn.state.cast])


def reroll(turn: ChangeContext, who: str, roll: int | None, rating: int | None, modifier: int | None) -> None:
    turn.require_gm(Words("Only a GM can reroll a test."))
    turn.require_options(rating=rating, modifier=modifier, roll=roll)
    characters = turn.who(who)
    tested = {character.npc for character in characters if character.npc and character.last_test}
    characters = [c for c in characters if c.last_test or c.npc not in tested]
    one_roll(roll, characters)
    corrected: dict[int, PendingTest] = {}  # by source
    for character in characters:
        last = without_plain_tests(character.last_test) or character.last_test
        if not last or check.purpose_of(last.trial) == "insanity":
            raise Refusal(
                "{name} has no fear test to reroll: there was none, or a later change has touched them. "
                "Use `/undo`, or `/effect set`.",
                name=character.name,
            )
        if last.followed_up:
            raise Refusal(
                "{name}'s test has affected others since. Use `/undo` on that first.", name=character.name
            )
        trial = amended(turn.rules, last.trial, rating, modifier)
        last = last if last.late else last.but(round=turn.state.here.round)
        after = rerolls.reroll(turn.play, character.but(last_test=last), last, trial, roll)
        if rating is not None and trial.source:
            corrected[trial.source] = trial
            if retest := after.waits_for(trial.source):
                scenes.correct_waiting(turn.play, after, retest, rating)
    for source in turn.state.here.present:
        if rating is not None and source.id in corrected:
            turn.remarks.append(
                _rerated(turn, scenes.rerate(turn.play, source, corrected[source.id], rating))
            )


def _rerated(turn: ChangeContext, source: Source) -> Words:
    """Return what the card says of a corrected source. The table reads it, so a hidden one has no figure."""
    if source.id in turn.state.secrets:
        return Words("Whoever has yet to test goes by the corrected rating.")
    return Words(
        "Whoever has yet to test goes by the corrected rating: {strength}.",
        strength=CreatureRules.of(turn.rules).strength(source.kind),
    )


def testable(seat: CallerContext) -> list[str]:
    stats: list[str] = [Term(stat) for stat in profile.STATS if stat not in profile.UNTESTED]
    return [Term("parry"), *stats] if Parry.is_in(seat.rules) else stats
