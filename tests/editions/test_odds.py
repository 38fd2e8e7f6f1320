"""The odds are worked out; here they are checked against playing every possible throw."""

from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.base.dice import Dice
from bot.rules.chart import file as chart_file
from bot.rules.chart.state import Effect, FearRating
from bot.rules.engine import odds, rolling, scenes
from bot.rules.engine.play import Play
from bot.rules.interface import insanity
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Campaign, Settings
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.check import FearOrTerror
from bot.rules.model.events import IP
from bot.rules.model.insanity_state import InsanityPoints
from bot.rules.model.traits import TRAITS

ROWS = chart_file.built_in().rows
characters = st.builds(
    lambda points, **sheet: Character(id=100, name="Hans", **sheet).holding(InsanityPoints(points)),
    profile=st.dictionaries(st.sampled_from(["CL", "WP"]), st.integers(0, 120), min_size=1),
    traits=st.sets(st.sampled_from([trait for trait in TRAITS if trait != "immune"])).map(tuple),
    points=st.integers(0, 8),
)


class NeedsDie(Exception):
    pass


class Foretold(Dice):
    def __init__(self, faces):
        self.faces = list(faces)

    def face(self, sides):
        if not self.faces:
            raise NeedsDie(sides)
        return self.faces.pop(0)


def every_way(campaign, act, faces=(), chance=Fraction(1)):
    """Each campaign that `act` can lead to, with its chance."""
    play = Play(campaign, Foretold(faces))
    try:
        act(play)
    except NeedsDie as die:
        (sides,) = die.args
        for face in range(1, sides + 1):
            yield from every_way(campaign, act, (*faces, face), chance / sides)
    else:
        yield play, chance


def first_test(character, trial):
    return lambda play: rolling.roll(
        play, character, trial.but(source=scenes.bring(play, Creature("It"), False).id)
    )


@settings(max_examples=20)
@given(characters, st.integers(0, 260), st.integers(-30, 30), st.none() | st.sampled_from(ROWS[1:]))
def test_chart_odds(character, rating, modifier, row):
    character = character.holding(Effect(row.name, 2) if row else Effect())
    campaign = Campaign(characters={100: character})
    trial = PendingTest(modifier=modifier).holding(FearRating(rating))
    results, sums = Counter(), Counter()
    for play, chance in every_way(campaign, first_test(character, trial)):
        after, (event,) = play.campaign.characters[100], play.events
        results[event.row] += chance
        sums["ip"] += chance * (after.of(InsanityPoints).points - character.of(InsanityPoints).points)
        sums["rounds"] += chance * after.of(Effect).rounds_left
        sums["threshold"] += chance * insanity.is_due(after, campaign.settings)
        sums["rout"] += chance * ("Terror" in event.row)
    found = odds.for_character(campaign, character, trial)
    assert found.results == results and {name: getattr(found, name) for name in sums} == sums


@settings(max_examples=40)
@given(
    characters, st.integers(-130, 30), st.sampled_from(["fear", "terror"]), st.sampled_from(["every", "once"])
)
def test_second_edition_odds(character, modifier, causes, terror_ip):
    campaign = Campaign(settings=Settings("2e", terror_ip=terror_ip), characters={100: character})
    trial = PendingTest(modifier=modifier).holding(FearOrTerror(causes))
    found = odds.for_character(campaign, character, trial)
    # Every failure leaves the same state, so one line of play covers them all.
    act, reached, fails, gains, threshold = first_test(character, trial), Fraction(1), [], [], 0
    for _ in range(9):
        ways = [
            (play, chance)
            for play, chance in every_way(campaign, act)
            if play.rules.condition(play.campaign.characters[100])
        ]
        fails.append(sum(chance for _, chance in ways))
        if not ways:
            break
        reached, campaign, act = reached * fails[-1], ways[0][0].campaign, scenes.end_round
        gains.append(sum(event.gains.get(IP, 0) for event in ways[0][0].events))
        threshold = threshold or reached * insanity.is_due(campaign.characters[100], campaign.settings)
    (fail,) = set(fails)
    assert (found.rout, found.threshold, sum(found.results.values())) == (fail, threshold, 1)
    if fail == 1:
        assert found.rounds is None and found.ip == (None if gains[-1] else gains[0])
    else:
        assert found.rounds == fail * (1 + found.rounds)
        assert found.ip == (fail * (gains[0] + gains[-1] * found.rounds) if gains else 0)


async def test_the_odds_say_when_a_harmless_creature_is_tested_as_fear(second):
    assert "neither Fear nor Terror" in await second.gm("odds", source="bear")
