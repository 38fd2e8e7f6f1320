"""`/corruption`: test a character against corruption, or let the GM change their points."""

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import rolling
from bot.rules.interface import Exposures, Step, Track
from bot.rules.model import Character, nature, profile
from bot.service.core import CallerContext, ChangeContext, Who
from bot.service.core.guards import one_roll, require_in_scene
from bot.words import Words


def may_read(seat: CallerContext, *, test_options: bool) -> None:
    Exposures.require(seat.rules)
    if test_options:
        raise Refusal(
            "`stat`, `modifier` and `roll` belong to a test. Give an `exposure`, or leave them out."
        )


def expose(
    turn: ChangeContext,
    who: Who,
    exposure: str,
    stat: str | None,
    modifier: int,
    roll: int | None,
    creature: str = "",
) -> None:
    characters = turn.player_characters(turn.controlled(who))
    turn.require_options(modifier=modifier, roll=roll)
    Exposures.require(turn.rules)
    degree, language = nature.exposure_named(exposure), turn.state.settings.language
    tested = (profile.stat_named(stat, language) or stat) if stat else None
    one_roll(roll, characters)

    def test(character: Character) -> Step:
        require_in_scene(character)
        trial = Track.of(turn.rules).exposure(character, degree, tested, roll is not None)
        trial = Track.of(turn.rules).caused_by(trial, creature) if creature else trial
        return Step(rolling.test(turn.play, character, trial.but(modifier=modifier or trial.modifier), roll))

    turn.for_each(characters, test)


def adjust(turn: ChangeContext, who: Who, points: int, *, test_options: bool = False) -> None:
    turn.require_gm(Words("Only a GM can change Corruption."))
    Exposures.require(turn.rules)
    if test_options:
        raise Refusal("`points` is a change with no test. Give it alone, or give an `exposure` instead.")
    if not limits.within(Words("The change"), points, -limits.IP_AT_ONCE, limits.IP_AT_ONCE):
        raise Refusal(
            "0 `points` would change nothing. Give a number above 0 to add, or below 0 to take off."
        )
    turn.for_each(
        turn.player_characters(turn.who(who)),
        lambda character: Track.of(turn.rules).adjusted(character, points),
    )
