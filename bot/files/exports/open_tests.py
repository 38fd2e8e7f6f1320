"""The tests in an export that can still be rolled again."""

from bot.errors import Refusal
from bot.rules.base import dice, limits
from bot.rules.chart.state import Effect
from bot.rules.engine.later_changes import MOST_DEEDS, LaterChange, PointsGained
from bot.rules.interface import registry
from bot.rules.model import Campaign, Character, Disorders, LastTest, check
from bot.rules.model.character import linked


def written(character: Character) -> tuple[LastTest, ...]:
    """Return the character's open tests, the latest first."""
    return tuple(_alone(character, test) for test in character.last_test.chain) if character.last_test else ()


def read(state: Campaign, character: Character, tests: tuple[LastTest, ...]) -> Character:
    """Return the character with these tests open, unless the rest of the file disagrees with them."""
    if not tests or not all(_is_playable(state, test) for test in tests):
        return character
    if not _points_agree(state, character, tests):
        return character
    return character.but(last_test=linked([_alone(character, test) for test in tests]))


def _alone(character: Character, test: LastTest) -> LastTest:
    """Return the test without the ids of rolls that no longer wait, which an import may give out again."""
    led_to = tuple(trial.id for trial in character.waiting if trial.id in test.led_to)
    return test.but(trial=test.trial.but(id=0), led_to=led_to, earlier=None)


def _is_playable(state: Campaign, test: LastTest) -> bool:
    source, effect = test.trial.source, test.of(Effect).name
    try:
        cost = dice.parse(test.trial.of(check.Check).points)
    except Refusal:
        return False
    return (
        (source is None or source in state.here.sources)
        and (not test.encounter or test.encounter.source == source)
        and test.round <= state.here.round
        and (not test.roll or 1 <= test.roll.total <= 100)
        and all(1 <= face <= sides for sides, face in test.thrown)
        and 0 <= cost.least <= cost.most <= limits.IP_AT_ONCE
        and (not effect or effect in (known.name for known in registry.rules_of(state).conditions()))
        and len(test.since) <= MOST_DEEDS
        and all(
            isinstance(deed, LaterChange) and deed.rules in ("common", state.settings.rules)
            for deed in test.since
        )
    )


def _points_agree(state: Campaign, character: Character, tests: tuple[LastTest, ...]) -> bool:
    """Return whether taking each test back moves every track by just what its event would say."""
    tracks = {key: track(registry.rules_of(state)) for key, track in registry.tracks().items()}
    for test in tests:
        later = [change.points for change in test.since if isinstance(change, PointsGained)]
        gains = [test.gains, *later]
        before = character.but(own=test.own)
        if any(moved.keys() - tracks.keys() for moved in gains):
            return False
        if character.npc and (any(gains) or any(track.owed(before) for track in tracks.values())):
            return False
        for key, track in tracks.items():
            left = track.points(character) - sum(moved.get(key, 0) for moved in gains)
            if not 0 <= left == track.points(before) <= track.lifetime(before) <= track.lifetime(character):
                return False
        if before.of(Disorders).names != character.of(Disorders).names:
            return False
        character = before
    return True
