"""Calling for tests, and rolling them."""

from collections import Counter
from collections.abc import Callable

from bot.errors import Refusal
from bot.rules.base import Dice, Recalling, Roll
from bot.rules.engine import checks, everyday, later_changes, modifiers
from bot.rules.engine.open_tests import is_open
from bot.rules.engine.play import Play
from bot.rules.interface import Exemptions, RollRules, RoundRules, Step
from bot.rules.model import AppliedModifier, Character, LastTest, PendingTest, Ref, check, ref
from bot.rules.model.character import linked
from bot.rules.model.events import Awaited, Exempt, ResultOvertaken

_TAKEN_BACK = 6  # how many of a character's tests in one round can still be taken back
_FAILED_PLAIN = 2  # how many failed `/test`s stay within reach behind a later one
_CHAIN = 8  # the most tests of any kind that stay behind one that is no `/test`


def call_for(play: Play, character: Character, trial: PendingTest, *, follows: bool = False) -> Character:
    """Roll a test now, or leave it for the player where the campaign plays that way."""
    hidden = trial.source in play.campaign.secrets
    by_the_bot = play.campaign.settings.rolls == "bot" or not character.throws_own_dice
    if by_the_bot or hidden or spares(play, character, trial):
        return roll(play, character, trial, follows=follows)
    trial, last = trial.but(id=play.new_id()), character.last_test
    event = _awaited(play, character, trial)
    if follows and last:
        last = last.but(led_to=(*last.led_to, trial.id))
    return play.apply(Step(character.but(waiting=(*character.waiting, trial), last_test=last), event))


def _awaited(play: Play, character: Character, trial: PendingTest) -> Awaited:
    if source := play.source_ref(trial.source):
        return Awaited(ref(character), source)
    if check.is_everyday(trial):
        return everyday.awaited(play.rules, character, trial)
    return RollRules.of(play.rules).awaited(character, trial)


def test(play: Play, character: Character, trial: PendingTest, typed: int | None) -> Character:
    """Call for a test, or make it at once with a d100 that was thrown at the table."""
    return call_for(play, character, trial) if typed is None else roll(play, character, trial, typed)


def roll(
    play: Play,
    character: Character,
    trial: PendingTest,
    typed: int | Roll | None = None,
    *,
    spent: tuple[str, ...] = (),
    follows: bool = False,
    as_in: LastTest | None = None,
    then: Callable[[Character, PendingTest], Character] | None = None,
    replacing: LastTest | None = None,
) -> Character:
    """Make a test, and return the character after it.

    `typed` is a d100 thrown at the table, or an earlier roll that still stands.
    `as_in` has that roll's other dice and modifiers, and `then` makes any test that this one calls for.
    `replacing` is the test that was taken back for it, whose round and later deeds it takes over.
    """
    rules, source = play.rules, play.campaign.here.sources.get(trial.source or 0)
    named, hidden = source.ref if source else None, trial.source in play.campaign.secrets
    trait = _exemption(play, character, trial)
    immunity = None if as_in else modifiers.immunity(rules, character, trial)
    if trait and not (hidden and trait in Exemptions.of(rules).revealing_exemptions):
        return _spare(play, character, trial, Exempt(ref(character), named, trait=trait), replacing)
    if immunity and (immunity.general or not hidden):
        event = Exempt(ref(character), named, trait="immune", reason=immunity.reason)
        return _spare(play, character, trial, event, replacing)
    before = character if replacing else _no_longer_waiting(_in_turn(play, character, trial, typed), trial)
    d100, dice = None, Recalling(play.dice, as_in.thrown if as_in else ())
    # A modifier that ran out with a late test's round still counts in its reroll.
    counted = replacing if replacing and replacing.late else as_in
    aids = counted.aids if counted else modifiers.aids(rules, before, trial)
    if trait or immunity:
        step = rules.disguised_pass(before, trial, named, immunity.aid if immunity else AppliedModifier())
    else:
        d100 = typed if isinstance(typed, Roll) else play.dice.d100(typed)
        step = _make(play, before, modifiers.with_aids(trial, aids), named, d100, dice)
    whole = _with_later_changes(play, step, replacing) if replacing else step
    after = play.apply(Step(whole.character.but(last_test=None), *whole.events))
    if source and source.gone:
        after = play.apply(RoundRules.of(rules).lose_source(after, source.ref))
    sequels = [sequel.holding(check.AppliedModifiers()) for sequel in step.then]
    if sequels and hidden:
        # A second test would tell on the source, so only the last can be taken back.
        for sequel in sequels:
            after = roll(play, after.but(last_test=before.last_test), sequel, spent=spent)
        return after
    follows = follows or _was_called_for(before, trial)
    last = _record(play, before, trial, step, replacing)
    last = last.but(roll=d100, thrown=tuple(dice.thrown), aids=aids, spent=spent, follows=follows)
    after = play.put(after.but(last_test=last))
    for sequel in sequels:
        after = then(after, sequel) if then else call_for(play, after, sequel, follows=True)
    return after


def _with_later_changes(play: Play, step: Step, replaced: LastTest) -> Step:
    """Return a reroll with what followed the earlier roll done again. It says so if that alters the state."""
    after = play.done_again(step.character, replaced.since)
    rolled, left = ([state.name for state in play.rules.states(c)] for c in (step.character, after))
    return Step(after, *step.events, *[ResultOvertaken(ref(after))] * (rolled != left))


def _spare(
    play: Play, character: Character, trial: PendingTest, event: Exempt, replacing: LastTest | None
) -> Character:
    before = _no_longer_waiting(character, trial)
    after = play.apply(Step(before.meeting(Exemptions.of(play.rules).spared(before, trial)), event))
    return not_made_again(play, after, replacing) if replacing else after


def not_made_again(play: Play, character: Character, test: LastTest) -> Character:
    """Do again what was done after a test that has been taken back, and is not made again."""
    character = play.done_again(character, test.since)
    return play.put(character.but(last_test=later_changes.noting(character.last_test, *test.since)))


def _in_turn(play: Play, character: Character, trial: PendingTest, typed: int | Roll | None) -> Character:
    """Make the waiting rolls that must come before this one. Refuse if the die was typed."""
    for earlier in character.waiting:
        if RoundRules.of(play.rules).comes_before(earlier, trial) and not isinstance(typed, Roll):
            if typed is not None:
                raise Refusal("{name} has a roll waiting, which comes first.", name=character.name)
            character = settle(play, character, earlier)
    return character


def _make(
    play: Play, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
) -> Step:
    rules = play.rules
    if check.purpose_of(trial):
        return checks.make(rules, character, trial, roll, dice)
    return rules.face(character, trial, source, roll, dice)


def spares(play: Play, character: Character, trial: PendingTest) -> bool:
    """Return whether the character would throw no dice for the test."""
    return bool(_exemption(play, character, trial) or modifiers.immunity(play.rules, character, trial))


def _exemption(play: Play, character: Character, trial: PendingTest) -> str | None:
    return None if check.purpose_of(trial) else Exemptions.of(play.rules).exemption(character, trial)


def _record(
    play: Play, before: Character, trial: PendingTest, step: Step, replacing: LastTest | None
) -> LastTest:
    gains: Counter[str] = Counter()
    for event in () if before.npc else step.events:
        gains.update(event.gains)
    test = LastTest(
        trial=step.kept or trial,
        failed=step.failed,
        round=replacing.round if replacing else play.campaign.here.round,
        gains=dict(gains),
        own=before.own,
        encounter=before.encounter(trial.source),
        since=replacing.since if replacing else (),
        late=bool(replacing and replacing.late and step.failed),
        followed_up=replacing.followed_up if replacing else 0,
    )
    if check.is_everyday(trial):  # it changes nothing, so `/reroll` still reaches past it
        return test.but(earlier=without_plain_tests(before.last_test, _FAILED_PLAIN))
    kept = before.last_test.chain[:_CHAIN] if before.last_test else []
    while sum(not check.is_everyday(earlier.trial) for earlier in kept) >= _TAKEN_BACK:
        kept.pop()
    while kept and not is_open(play.rules, kept[-1], [test, *kept[:-1]]):
        kept.pop()
    return test.but(earlier=linked(kept))


def roll_waiting(play: Play, character: Character) -> Character:
    while character.waiting:  # one may call for another, or make another needless
        character = settle(play, character, character.waiting[0])
    return character


def settle(play: Play, character: Character, trial: PendingTest, typed: int | None = None) -> Character:
    """Make a waiting roll. A stored campaign may hold one whose source has gone."""
    if trial not in character.waiting:
        return character
    source = play.campaign.here.sources.get(trial.source or 0)
    # A change of threshold may have left a track's test waiting with nothing to test for.
    if (source and source.gone) or not (source or trial.retest or play.needs(character, trial)):
        return play.apply(play.dropping(character, [trial]))
    return roll(play, character, trial, typed)


def without_plain_tests(test: LastTest | None, failures: int = 0) -> LastTest | None:
    """Return the open tests without the `/test`s on top, but for the latest few `failures`."""
    if not test or not check.is_everyday(test.trial):
        return test
    if test.failed and failures:
        return test.but(earlier=without_plain_tests(test.earlier, failures - 1))
    return later_changes.noting(without_plain_tests(test.earlier, failures), *test.since)


def _no_longer_waiting(character: Character, trial: PendingTest) -> Character:
    if not character.waiting:
        return character
    return character.but(waiting=tuple(t for t in character.waiting if not _same(t, trial)))


def _was_called_for(character: Character, trial: PendingTest) -> bool:
    """Return whether an earlier test left this one waiting."""
    last = character.last_test
    return bool(trial.id and last and any(trial.id in test.led_to for test in last.chain))


def _same(waiting: PendingTest, trial: PendingTest) -> bool:
    """Return whether both are one roll. A character has one for each source, and any number with none."""
    return waiting.source == trial.source and (trial.source is not None or waiting.id == trial.id)
