"""Taking a test back, and making it again."""

from collections.abc import Callable

from bot.rules.base import Roll
from bot.rules.engine import rolling
from bot.rules.engine.play import Play
from bot.rules.interface import RoundRules, Step, registry
from bot.rules.model import Character, LastTest, PendingTest, ref
from bot.rules.model.events import IP, Retracted


def reroll(
    play: Play,
    character: Character,
    last: LastTest,
    trial: PendingTest,
    typed: int | Roll | None,
    *,
    spending: str | None = None,
    pay: Callable[[Character], Step] | None = None,
) -> Character:
    """Take a test back whole, and make it again. Any made since are made again too, with the same dice.

    `pay` takes what it costs from the character as they stood before, and `spending` names that.
    """
    chain = character.last_test.chain if character.last_test else [last]
    later = chain[: chain.index(last)]
    spent = (*last.spent, spending) if spending else last.spent
    with play.keeping_waiting_rolls():
        for test in (*later, last):
            character = _take_back(play, character, test)
        if pay:
            character = play.aside(character, pay)
        character = _again(play, character, last.but(trial=trial, spent=spent), typed, later)
        while later:
            test = later.pop()
            if play.needs(character, test.trial):
                character = _again(play, character, test, test.roll, later)
            else:
                character = rolling.not_made_again(play, character, test)
    character = play.apply(Step(character))  # drops the waiting rolls that are needless now
    for due in RoundRules.of(play.rules).needed_again(character, trial):
        character = rolling.call_for(play, character, due)
    return character


def _again(
    play: Play, character: Character, test: LastTest, roll: int | Roll | None, later: list[LastTest]
) -> Character:
    """Make a test again. A test that it led to leaves `later`, and is made only if still called for."""
    sequels = [t for t in later if t.follows and t.trial.source == test.trial.source][-1:]
    for sequel in sequels:
        later.remove(sequel)

    def follow(after: Character, trial: PendingTest) -> Character:
        if not sequels:
            return rolling.call_for(play, after, trial, follows=True)
        made = sequels.pop()
        return _again(play, after, made, made.roll, later)

    as_in = test if roll is not None and roll == test.roll else None
    character = rolling.roll(
        play,
        character,
        test.trial,
        roll,
        spent=test.spent,
        follows=test.follows,
        as_in=as_in,
        then=follow,
        replacing=test,
    )
    for dropped in sequels:
        character = rolling.not_made_again(play, character, dropped)
    return character


def _take_back(play: Play, character: Character, test: LastTest) -> Character:
    source, refund = test.trial.source, {track: -points for track, points in test.gains.items()}
    roll = test.roll.total if test.roll else 0
    event = Retracted(ref(character), play.source_ref(source), ip=refund.pop(IP, 0), others=refund, roll=roll)
    event = event.but(for_a_track=registry.is_for_a_track(test.trial))
    after = play.apply(Step(character.but(last_test=None), event))
    kept = tuple(met for met in after.encounters if met.source != source)
    after = after.meeting(test.encounter) if test.encounter else after.but(encounters=kept)
    restored = after.but(
        own=test.own,
        waiting=tuple(trial for trial in character.waiting if trial.id not in test.led_to),
        last_test=test.earlier,
    )
    return play.put(restored)
