"""Spending Fate."""

from tests.steps import hans


async def test_each_fate_button_escapes_what_it_says(game):
    await game.gm("fate set", who="Hans", points=2)
    for reason, left, out in (("maiming", 1, False), ("death", 0, True)):
        await game.anna.press(await game.anna("status", character="Hans"), f"Fate: escape {reason}")
        now = await hans(game)
        assert (now["fate_points"], now["out_of_scene"]) == (left, out)


async def test_fate_spent_on_death_takes_the_character_out_and_cancels_nothing(second):
    await second.gm("fate set", who="Hans", points=1)
    await second.gm("fear", source="dragon", roll=99)
    card = await second.anna("fate spend", who="me", reason="death", note="under the cart")
    assert "Poison" not in card and (await second.anna.press(card, "GM: ways to survive")).refused(
        "Only a GM"
    )
    ways = await second.gm.press(card, "GM: ways to survive")
    assert ways.private and all(
        f"{danger}:" in ways for danger in ("Fight", "Fall", "Trap", "Poison", "Disease")
    )
    second.dice.load()
    await second.gm("round")
    assert (await second.gm("fear", source="ghoul")).refused("/scene rejoin")
    assert await second.standing() == ("Terrified", None, 1) and not second.dice.thrown
    assert (await second.anna("fate spend", who="me", reason="maiming")).refused("no Fate Points left")
    assert "under the cart" in await second.anna("history", character="Hans")
    await second.gm("scene rejoin", who="Hans")
    assert "Ghoul" in (await second.gm("fear", source="ghoul")).public


async def test_fate_on_maiming_keeps_them_in_and_a_doubled_press_spends_one(game):
    await game.gm("fate set", who="Hans", points=3)
    sheet = await game.anna("status", character="Hans")
    await game.anna.press(sheet, "Fate: escape maiming")
    assert (await game.anna.press(sheet, "Fate: escape maiming")).refused("has changed")
    hans = await game.character()
    assert (hans.fate, hans.out) == (2, False)
    await game.anna("fate spend", who="Hans", reason="death")
    await game.gm("scene end")
    assert not (await game.character()).out
