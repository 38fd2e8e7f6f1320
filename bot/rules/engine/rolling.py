"""Calling for tests, and rolling them."""

from collections import Counter
from collections.abc import Callable

from bot.errors import Refusal
from bot.rules.base.dice import Dice, Recalling, Roll
from bot.rules.engine import checks, later_changes, modifiers
from bot.rules.engine.changing import Changing
from bot.rules.engine.spending import is_open
from bot.rules.model import check
from bot.rules.model.character import Character, LastTest, PendingTest, linked
from bot.rules.model.event import Ref, ref
from bot.rules.model.events import Awaited, Exempt
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.step import Step

_TAKEN_BACK = 6  # how many of a character's tests in one round can still be taken back
_FAILED_PLAIN = 2  # how many failed `/test`s stay within reach behind a later one


class Rolling(Changing):
    def call_for(self, character: Character, trial: PendingTest, *, follows: bool = False) -> Character:
        """Roll a test now, or leave it for the player where the campaign plays that way."""
        hidden = trial.source in self.campaign.secrets
        if self.campaign.settings.rolls == "bot" or hidden or character.npc or self.spares(character, trial):
            return self.roll(character, trial, follows=follows)
        trial, last = trial.but(id=self.new_id()), character.last_test
        source = self.source_ref(trial.source)
        event = Awaited(ref(character), source) if source else self.rules.awaited(character, trial)
        if follows and last:
            last = last.but(led_to=(*last.led_to, trial.id))
        return self.apply(Step(character.but(waiting=(*character.waiting, trial), last_test=last), event))

    def test(self, character: Character, trial: PendingTest, typed: int | None) -> Character:
        """A d100 from the table settles it at once."""
        return self.call_for(character, trial) if typed is None else self.roll(character, trial, typed)

    def roll(
        self,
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
        """`typed` is a d100 thrown at the table, or an earlier roll that still stands.

        `as_in` has that roll's other dice and modifiers, and `then` makes any test that this one calls for.
        `replacing` is the test that was taken back for it, whose round and later deeds it takes over.
        """
        rules, source = self.rules, self.campaign.here.sources.get(trial.source or 0)
        named, hidden = source.ref if source else None, trial.source in self.campaign.secrets
        trait = self._exemption(character, trial)
        immunity = None if as_in else modifiers.immunity(rules, character, trial)
        if trait and not (hidden and trait in rules.telltale):
            return self._spare(character, trial, Exempt(ref(character), named, trait=trait), replacing)
        if immunity and (immunity.general or not hidden):
            event = Exempt(ref(character), named, trait="immune", reason=immunity.reason)
            return self._spare(character, trial, event, replacing)
        before = character if replacing else _no_longer_waiting(self._in_turn(character, trial, typed), trial)
        roll, dice = None, Recalling(self.dice, as_in.thrown if as_in else ())
        # A modifier that ran out with a late test's round still counts in its reroll.
        counted = replacing if replacing and replacing.late else as_in
        aids = counted.aids if counted else modifiers.aids(rules, before, trial)
        if trait or immunity:
            step = rules.unmoved(before, trial, named, immunity.aid if immunity else AppliedModifier())
        else:
            roll = typed if isinstance(typed, Roll) else self.dice.d100(typed)
            step = self._make(before, modifiers.with_aids(trial, aids), named, roll, dice)
        after = self._done_again(step.character, replacing.since) if replacing else step.character
        after = self.apply(Step(after.but(last_test=None), *step.events))
        if source and source.gone:
            after = self.apply(rules.lose_source(after, source.ref))
        sequels = [sequel.holding(check.AppliedModifiers()) for sequel in step.then]
        if sequels and hidden:
            # A second test would tell on the source, so only the last can be taken back.
            for sequel in sequels:
                after = self.roll(after.but(last_test=before.last_test), sequel, spent=spent)
            return after
        follows = follows or _was_called_for(before, trial)
        last = self._record(before, trial, step, replacing)
        last = last.but(roll=roll, thrown=tuple(dice.thrown), aids=aids, spent=spent, follows=follows)
        after = self.put(after.but(last_test=last))
        for sequel in sequels:
            after = then(after, sequel) if then else self.call_for(after, sequel, follows=True)
        return after

    def _spare(
        self, character: Character, trial: PendingTest, event: Exempt, replacing: LastTest | None
    ) -> Character:
        before = _no_longer_waiting(character, trial)
        after = self.apply(Step(before.meeting(self.rules.spared(before, trial)), event))
        return self._without(after, replacing) if replacing else after

    def _without(self, character: Character, test: LastTest) -> Character:
        """Do again what was done after a test that has been taken back, and is not made again."""
        character = self._done_again(character, test.since)
        return self.put(character.but(last_test=later_changes.noting(character.last_test, *test.since)))

    def _in_turn(self, character: Character, trial: PendingTest, typed: int | Roll | None) -> Character:
        """Where the bot throws, it first makes the waiting rolls that the rules put before this one."""
        for earlier in character.waiting:
            if self.rules.comes_before(earlier, trial) and not isinstance(typed, Roll):
                if typed is not None:
                    raise Refusal("{name} has a roll waiting, which comes first.", name=character.name)
                character = self.settle(character, earlier)
        return character

    def _make(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        rules = self.rules
        if check.purpose_of(trial):
            return checks.make(rules, character, trial, roll, dice)
        return rules.face(character, trial, source, roll, dice)

    def spares(self, character: Character, trial: PendingTest) -> bool:
        """Whether they would throw no dice for it."""
        return bool(self._exemption(character, trial) or modifiers.immunity(self.rules, character, trial))

    def _exemption(self, character: Character, trial: PendingTest) -> str | None:
        return None if check.purpose_of(trial) else self.rules.exemption(character, trial)

    def _record(
        self, before: Character, trial: PendingTest, step: Step, replacing: LastTest | None
    ) -> LastTest:
        gains: Counter[str] = Counter()
        for event in () if before.npc else step.events:
            gains.update(event.gains)
        test = LastTest(
            trial=trial,
            failed=step.failed,
            round=replacing.round if replacing else self.campaign.here.round,
            gains=dict(gains),
            own=before.own,
            encounter=before.encounter(trial.source),
            since=replacing.since if replacing else (),
            late=bool(replacing and replacing.late and step.failed),
        )
        if check.purpose_of(trial) == "plain":  # it changes nothing, so `/reroll` still reaches past it
            return test.but(earlier=without_plain_tests(before.last_test, _FAILED_PLAIN))
        kept = before.last_test.chain[: _TAKEN_BACK - 1] if before.last_test else []
        while kept and not is_open(self.rules, kept[-1], [test, *kept[:-1]]):
            kept.pop()
        return test.but(earlier=linked(kept))

    def roll_waiting(self, character: Character) -> Character:
        while character.waiting:  # one may call for another, or make another needless
            character = self.settle(character, character.waiting[0])
        return character

    def settle(self, character: Character, trial: PendingTest, typed: int | None = None) -> Character:
        """Make a waiting roll. A stored campaign may hold one whose source has gone."""
        if trial not in character.waiting:
            return character
        source = self.campaign.here.sources.get(trial.source or 0)
        # A change of threshold may have left a track's test waiting with nothing to test for.
        if (source and source.gone) or not (source or trial.retest or self.needs(character, trial)):
            return self.apply(self.dropping(character, [trial]))
        return self.roll(character, trial, typed)


def without_plain_tests(test: LastTest | None, failures: int = 0) -> LastTest | None:
    """Less the `/test`s made since any other test, but for the latest few `failures`."""
    if not test or check.purpose_of(test.trial) != "plain":
        return test
    if test.failed and failures:
        return test.but(earlier=without_plain_tests(test.earlier, failures - 1))
    return later_changes.noting(without_plain_tests(test.earlier, failures), *test.since)


def _no_longer_waiting(character: Character, trial: PendingTest) -> Character:
    if not character.waiting:
        return character
    return character.but(waiting=tuple(t for t in character.waiting if not _same(t, trial)))


def _was_called_for(character: Character, trial: PendingTest) -> bool:
    """By an earlier test, which left it waiting."""
    last = character.last_test
    return bool(trial.id and last and any(trial.id in test.led_to for test in last.chain))


def _same(waiting: PendingTest, trial: PendingTest) -> bool:
    """A character has one roll waiting for each source, and any number that have no source."""
    return waiting.source == trial.source and (trial.source is not None or waiting.id == trial.id)
