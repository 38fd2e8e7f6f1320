"""What every rule set must do. Registering one is enough to have it tested here."""

import inspect
import json
import random
from collections import Counter
from fractions import Fraction

import pytest

from bot import api
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model.bestiary import Bestiary
from bot.rules.narration.sentences import tell
from tests.editions.omens import Omens

HANS = api.Character(id=1, name="Hans", profile={"CL": 42, "WP": 35, "T": 30})
FOES = ["Skeleton", "Dragon"]


@pytest.fixture(params=[*RULE_SETS, Omens.key], autouse=True)
def key(request):
    """The add-on is a fifth rule set, which fills the welcome card's first row."""
    if request.param == Omens.key:
        api.register(Omens)
    yield request.param
    RULE_SETS.pop(Omens.key, None)


@pytest.fixture
def rules(key):
    campaign = api.Campaign(characters={1: HANS})
    return RULE_SETS[key](campaign.but(settings=campaign.settings.but(rules=key)))


@pytest.fixture
async def played(key, game):
    await game.gm("campaign settings", rules=key)
    return game


def pending(rules, foe):
    return rules.pending_test(Bestiary().exactly(foe), None, False).but(source=9)


def faced(rules, foe, roll):
    dice = api.Dice(random.Random(roll))
    return rules.face(HANS, pending(rules, foe), api.Ref(9, foe), dice.d100(roll), dice)


@pytest.mark.parametrize("foe", FOES)
def test_the_odds_are_those_of_the_hundred_rolls(rules, foe):
    mildest = rules.conditions()[0]
    results = Counter(
        (rules.condition(faced(rules, foe, roll).character) or mildest).name for roll in range(1, 101)
    )
    chances = rules.odds(HANS, pending(rules, foe), None).results
    assert chances == {name: Fraction(count, 100) for name, count in results.items()}


@pytest.mark.parametrize("foe", FOES)
def test_each_result_is_told_as_a_test_with_its_die(rules, foe):
    known = [condition.name for condition in rules.conditions()]
    for roll in (1, 50, 100):
        step = faced(rules, foe, roll)
        (event,) = step.events
        assert type(event) in rules.events and step.character.has_faced(9)
        assert tell(event).result in known and f"Rolled {roll} " in tell(event).dice


def test_states_go_from_mild_to_worst_and_each_can_be_cleared(rules):
    severities = [condition.severity for condition in rules.conditions()]
    assert severities == sorted(severities) and severities[0] == 0 and severities[-1] <= 1
    shaken = faced(rules, "Dragon", 100).character
    assert rules.states(shaken) and not rules.states(HANS)
    assert not rules.states(rules.cleared(shaken, [state.name for state in rules.states(shaken)]).character)


def test_a_disguised_pass_stores_no_die_and_does_no_harm(rules):
    step = rules.disguised_pass(
        HANS, pending(rules, "Dragon"), api.Ref(9, "Dragon"), api.AppliedModifier(immune=True)
    )
    assert step.character.has_faced(9) and not rules.states(step.character)
    assert all("Rolled" not in tell(event).dice and not event.gains for event in step.events)


def test_its_events_and_values_have_tags_of_their_own(rules):
    others = {
        kind.__struct_config__.tag
        for key, other in RULE_SETS.items()
        if key != rules.key
        for kind in other.events
    }
    assert others.isdisjoint(kind.__struct_config__.tag for kind in rules.events)
    character = faced(rules, "Dragon", 100).character
    held = [*character.own, *(value for met in character.encounters for value in met.own)]
    assert held and {value.rules for value in held} <= {rules.key, "common"}


async def test_a_fight_is_played_exported_and_undone(played, rules):
    before = await played.state()
    card = await played.gm("fear", source="dragon", roll=100)
    worst = rules.condition(await played.character()).title
    assert f"Hans: {worst}" in card and "Rolled 100" in card
    played.dice.load()
    assert "Round 2" in await played.gm.press(card, "Next round")
    export = await played.gm.export()
    assert "2 rounds against Dragon" in await played.gm("scene end")
    for _ in range(3):
        await played.gm("undo")
    assert await played.state() == before
    await played.gm("campaign import", file=("copy.json", json.dumps(export).encode()))
    assert (await played.gm.export())["characters"] == export["characters"]


async def test_a_hidden_source_shows_players_no_name_and_no_die(played):
    await played.gm("fear", source="wraith", hidden=True, roll=100)
    for command in ("status", "history", "insanity"):
        shown = await played.anna(command)
        assert "Wraith" not in shown and "Rolled" not in shown
    assert "Something unseen" in await played.anna("status")


async def test_a_typed_terror_roll_is_the_same_whether_or_not_the_test_waited(played, rules):
    rating = {"rating": 2} if api.Ratings.is_in(rules) else {}
    played.dice.load(*[1] * 4)
    await played.gm("terror", source="skeleton", roll=90, **rating)
    at_once = await played.standing()
    await played.gm("undo")
    await played.gm("campaign settings", rolls="button")
    await played.gm("fear", source="skeleton")
    played.dice.load(*[1] * 4)
    await played.gm("terror", source="skeleton", roll=90, **rating)
    assert await played.standing() == at_once


async def test_npcs_roll_and_keep_no_points(played):
    await played.gm("npc add", name="Watchmen", count=3, cl=1, wp=1)
    assert "3 Watchmen" in await played.gm("fear", source="dragon", who="Watchmen", modifier=-50)
    assert all(not event.get("ip") for event in (await played.gm.export())["history"][-1]["events"])


async def test_it_can_be_picked_and_joined_on_the_welcome_card(table, rules):
    card = await table.gm("fear", source="skeleton")
    edition = str(api.Guide.of(rules).edition)
    if edition in card.buttons:
        card = await table.gm.press(card, edition)
    assert f"Playing: {edition}" in card
    await table.anna.fill(await table.anna.press(card, "Join"), name="Hans", score="40")
    assert "Rolled" in await table.gm.press(card.now(), "Start the test: Skeleton")
    assert (await table.character()).profile == {rules.stat: 40}


def test_the_interface_is_small_and_every_member_says_what_it_does(rules):
    assert len(api.RuleSet.__abstractmethods__) <= 10
    for kind in (api.RuleSet, *api.Part.__subclasses__()):
        own = [f for f in vars(kind).values() if inspect.isfunction(f) and f.__module__ == kind.__module__]
        assert all(
            f.__doc__ for f in own if f.__qualname__.startswith(kind.__name__) and f.__name__[0] != "_"
        )


def test_a_rule_set_that_lacks_a_member_is_refused_by_name(key):
    lacking = type("Lacking", (RULE_SETS[key],), {"parts": ()})
    with pytest.raises(TypeError, match="Lacking lacks a Track"):
        api.register(lacking)
