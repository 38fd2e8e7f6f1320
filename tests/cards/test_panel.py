"""The board fits a phone, and the panel behind Act… does the rest."""

import math
import re

import pytest

from bot.rules.interface.registry import RULE_SETS
from tests.table import readable

NAMES = ("Hans", "Elowen", "Durgin", "Pip", "Brunhilde")


def lines_on_a_phone(message):
    """A line holds about 36 letters at 390 px, and 44 in small print."""
    (embed,) = message.embeds
    rows = readable("\n".join([embed.title, embed.description])).splitlines()
    return 1 + sum(math.ceil(len(row[3:]) / 44 if row.startswith("-#") else len(row) / 36) for row in rows)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("rolls", ["bot", "table"])
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_five_characters_fit_28_lines_and_six_buttons(table, rules, rolls, language):
    await table.gm("campaign settings", rules=rules)
    for name in NAMES:
        await table.gm("character add", name=name, cl=40, wp=40)
    for name, roll in zip(NAMES, (3, 45, 62, 91, 100), strict=True):
        await table.gm("terror", source="wraith", who=name, roll=roll)
    await table.gm("campaign settings", rolls=rolls, language=language)
    for _ in range(3):
        board = await table.gm("round")
        (message,) = board.messages
        assert lines_on_a_phone(message) <= 28 and len(board.buttons) <= 6 and len(message.components) <= 2, (
            board
        )
        assert all(name in board for name in NAMES)
        if language == "en" and "Roll" in board.buttons:
            assert next(iter(board.buttons)) == "Roll"


async def five_states(table, rules):
    """Leave five characters as unlike each other as the rules allow, with all else that a board tells of."""
    gm, traits = (
        table.gm,
        ["hatred (wraith)", "animosity (wraith)", "frenzy", "stout-hearted", "prejudice (wraith)"],
    )
    await gm("campaign settings", rules=rules, threshold=1)
    for name, trait in zip(NAMES, traits, strict=True):
        await gm("character add", name=name, cl=40, wp=40, traits=trait if rules == "4e" else "none")
    if rules == "chart":
        for name, roll in zip(NAMES, (1, 30, 60, 80, 100), strict=True):
            await gm("fear", source="wraith", rating=200, who=name, roll=roll)
    elif rules == "4e":
        await gm("effect set", who="party", effect="Fatigued")
        for name, dice in zip(NAMES, ([90, 5], [90, 5], [5], [90], [5, 5]), strict=True):
            table.dice.load(*dice)
            await gm("fear", source="wraith", who=name)
        await gm("frenzy", who="Durgin", roll=5)
    else:
        await gm("terror", source="wraith", who="Hans, Elowen, Durgin, Pip", modifier=-60)
        await gm("effect set", who="Hans", effect="Frightened")
        if rules == "2e":
            await gm("effect set", who="Elowen", effect="Helpless")
            await gm("effect set", who="Durgin", effect="Unsettled")
    await gm("modifier add", who="Pip", amount=10, rounds=3)


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_the_fullest_board_for_five_fits_with_its_orders_and_costs(table, rules):
    await five_states(table, rules)
    board = await table.gm("status")
    assert lines_on_a_phone(board.messages[0]) <= 28, board
    for character in (await table.gm.export())["characters"]:
        name, points = character["name"], character["insanity_points"]
        assert (character["effect"] or {"name": name})["name"] in board
        assert not points or re.search(
            rf"{name} \+{points}|\+{points} Insanity Points?: .*{name}", board.text
        )
    await table.gm("campaign settings", rolls="button")
    await table.gm("test", stat="wp", who="party")
    for command in ("status", "round"):
        (message,) = (board := await table.gm(command)).messages
        assert lines_on_a_phone(message) <= 28, board
        if "Roll" in board.buttons:  # a phone has room for three abreast
            assert [len(row["components"]) for row in message.components] == [3, 3] and "to roll" in board


async def test_a_test_card_says_a_states_orders_once(second):
    await second.gm("character add", name="Greta", wp=30)
    second.dice.load(90, 90)
    card = await second.gm("fear", source="ghoul")
    assert card.text.count("cannot move, fight or even dodge") == 1 and card.text.count("Rolled 90") == 2


async def test_a_player_does_everything_for_their_character(fourth):
    await fourth.gm("character add", name="Greta", cl=30)
    fourth.dice.load(90, 90)
    await fourth.gm("fear", source="zombie")
    board = await fourth.round(90, 90)
    panel = await fourth.anna.press(board, "Act…")
    assert (
        panel.private and "Rolled 90 against Cool 45" in panel and "Greta" not in panel and "SL are" in panel
    )
    assert not {"Next round", "Undo", "End scene", "Zombie is gone", "New source…"} & set(panel.buttons)
    fourth.dice.load(10)
    moved = await fourth.anna.press(panel, "Move closer")
    assert [m.id for m in moved.messages] == [panel.messages[0].id] and "Move closer" not in moved.buttons
    assert "may move closer this round" in board.now()
    await fourth.anna.fill(await fourth.anna.press(moved, "Change the sheet…"), skills="Dodge 50")
    tested = await fourth.anna.fill(
        await fourth.anna.press(panel.now(), "Test a skill…"), stat="dodge", modifier="-10"
    )
    assert "against 40" in tested.public
    choices = await fourth.anna.press(panel.now(), "Reroll or spend a point")
    await fourth.anna.press(choices, "Resolve: ignore the Fear")
    assert "no Fear or Terror until the end of round 3" in board.now()
    assert (await fourth.ben.press(board.now(), "Act…")).buttons.keys() == {"Add a character…", "Refresh"}


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_a_gm_runs_an_evening_with_no_command(game, rules):
    gm = game.gm
    await gm("campaign settings", rules=rules)
    game.dice.face = lambda sides: min(sides, 90)
    panel = await gm.press(await gm("status"), "Act…")

    async def form(label, **values):
        return await gm.fill(await gm.press(panel.now(), label), **values)

    assert "Hans" in (await form("New source…", source="wraith")).public
    await form("Add a character…", name="Greta", score="30")
    await gm.press(panel.now(), "Join the test")
    await form("Add NPCs…", name="Guards", count="3", score="25")
    await gm.press(panel.now(), "Test the NPCs")
    await form("Give a modifier…", modifier="+10", reason="Blessing")
    await form("Give points…", who="Hans", points="1")
    hidden = await form("New source…", source="ghost", hidden=["yes"])
    assert "Ghost" not in hidden.public and "Ghost" in panel.now()
    await gm.press(panel.now(), "Reveal Ghost")
    await gm.press(panel.now(), "Next round")
    state = await game.state()
    assert state.here.round == 2 and not state.secrets and len(state.cast) == 5
    assert all(c.has_faced(min(state.here.sources)) for c in state.cast) and all(
        c.modifiers for c in state.party
    )
    await gm.press(panel.now(), "End scene")
    assert not (await game.state()).here.id and "New source…" in panel.now().buttons


async def test_a_players_form_has_no_gms_powers(game):
    panel = await game.gm.press(await game.gm("status"), "Act…")
    form = await game.gm.press(panel, "Give points…")
    await game.gm("campaign gm add", member=game.ben.actor)
    await game.ben("campaign gm remove", member=game.gm.actor)
    assert (
        "Only a GM" in await game.gm.fill(form, who="Hans", points="1") and (await game.character()).own == ()
    )
