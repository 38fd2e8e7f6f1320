"""A private card that is drawn again: a second tap does nothing, and an outdated one says so."""

import pytest

from tests.wire.model import walk


def labels(shown):
    """Return the label in each place, or None where a tap does nothing."""
    buttons = (item for item in walk(shown.messages[0].components) if "label" in item)
    return [None if item.get("disabled") else item["label"] for item in buttons]


@pytest.fixture
async def leader(fourth):
    """Hans has passed a Leadership test, and `card` offers to rally three others."""
    await fourth.gm("character edit", character="Hans", skills="Leadership 60")
    for name in ("Greta", "Otto", "Ulla"):
        await fourth.gm("character add", name=name, cl=30)
    await fourth.gm("fear", source="zombie")
    fourth.dice.load(10)
    fourth.card = await fourth.anna("test", stat="Leadership")
    return fourth


async def rallied(game):
    return [c["name"] for c in (await game.gm.export())["characters"] if c.get("modifiers")]


@pytest.mark.parametrize("label", ["Next round", "Undo", "Zombie is gone"])
async def test_a_second_tap_on_a_panel_finds_no_live_button(fourth, label):
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.round(90)
    panel = await fourth.gm.press(await fourth.round(90), "Act…")
    place = labels(panel).index(label)
    panel = await fourth.gm.press(panel, label)
    assert labels(panel)[place] is None and "Refresh" in panel.buttons


@pytest.mark.parametrize("from_the_panel", [False, True])
async def test_a_second_tap_on_a_list_of_targets_picks_nobody_else(leader, from_the_panel):
    card = await leader.anna.press(await leader.gm("status"), "Act…") if from_the_panel else leader.card
    targets = await leader.anna.press(card, "Rally")
    assert labels(targets) == ["Greta", "Otto", "Ulla"]
    await leader.anna.press(targets, "Greta")
    assert labels(targets.now()) == [None, "Otto", "Ulla"]
    assert "cannot affect them any more" in await leader.anna.press(targets, "Greta")
    assert await rallied(leader) == ["Greta"]


async def test_a_list_of_targets_closes_once_its_test_is_past(leader):
    targets = await leader.anna.press(leader.card, "Rally")
    await leader.anna("test", stat="WP")
    assert "has made another test since" in await leader.anna.press(targets, "Greta")
    assert not targets.now().buttons and not await rallied(leader)


async def test_the_panel_stays_when_a_follow_up_has_one_target(leader):
    for name in ("Otto", "Ulla"):
        await leader.gm("character remove", character=name)
    panel = await leader.anna.act(await leader.gm("status"), "Rally")
    assert "Refresh" in panel.now().buttons and await rallied(leader) == ["Greta"]
