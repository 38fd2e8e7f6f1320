"""Insanity, disorders and Fate."""

from bot.rules.model.insanity_state import Disorders, InsanityPoints


async def test_the_insanity_test_is_offered_at_the_threshold_and_never_forced(game):
    assert "insanity test is due" not in await game.gm("ip add", who="Hans", points="5")
    card = await game.gm("fear", source="dragon", roll=87)
    assert "insanity test is due" in card and (await game.character()).of(InsanityPoints).points == 6
    await game.gm("ip add", who="Hans", points="1")
    game.dice.load(42)
    assert "42 against Cool 42: passed" in await game.anna.press(card, "Insanity test: Hans")  # unreduced
    assert (await game.anna.press(card, "Insanity test: Hans")).refused("no insanity test due")
    assert (await game.character()).of(InsanityPoints).points == 7
    assert "insanity test is due" in await game.gm("ip add", who="Hans", points="1")


async def test_failing_takes_off_six_and_brings_a_disorder(second):
    await second.gm("ip add", who="Hans", points="7")
    card = await second.gm("disorder test", who="Hans", roll=36)
    assert "36 against Will Power 35: failed" in card and "disorder coming" in card
    second.dice.load(36)
    assert "Firebug" in await second.gm.press(card, "Roll disorder: Hans")
    assert (await second.gm.press(card, "Roll disorder: Hans")).refused("settled already")
    hans = await second.character()
    assert (hans.of(InsanityPoints).points, hans.of(InsanityPoints).lifetime, hans.of(Disorders).names) == (
        1,
        7,
        ("Firebug",),
    )


async def test_thresholds(game):
    await game.gm("character edit", character="Hans", traits="strong-minded")
    await game.gm("campaign settings", threshold=2)
    assert "is due" not in await game.gm("ip add", who="Hans", points="3")
    assert "is due" in await game.gm("ip add", who="Hans", points="1")
    await game.gm("disorder test", who="Hans", roll=100)
    assert (await game.character()).of(InsanityPoints).points == 0
    await game.gm("campaign settings", threshold=0)
    assert "is due" not in await game.gm("ip add", who="Hans", points="20")
    assert (await game.gm("disorder test", who="Hans")).refused("tests are off")


async def test_insanity_shows_where_each_point_came_from(game):
    await game.gm("fear", source="dragon", roll=87)
    game.dice.load(3)
    await game.gm("ip add", who=game.anna.actor.mention, points="d3", reason="read the book")
    await game.gm("ip remove", who="Hans", points="1", reason="a temple's care")
    await game.gm("ip add", who="Hans", points="2", reason="a slip")
    await game.gm("undo")
    for card in (
        await game.anna("insanity"),
        await game.ben("insanity", player=game.anna.actor),
        await game.ben("insanity"),
    ):
        assert "Hans · 3 Insanity Points\n■■■□□□\n3 more points bring a test, at 6." in card
        assert "Gained in all: 4 Insanity Points" in card
        assert (
            "+3 Insanity Points · read the book · <t:" in card
            and "3 on a D3" in card
            and "−1 Insanity Point · a temple's care" in card
        )
        assert "87 + Dragon 100 − Cool 42 = 145" in card and "a slip" not in card and not card.private
    assert (await game.ben("insanity", character="Hans", private=True)).private
    assert (await game.ben("insanity", player=game.ben.actor)).refused("no character")


async def test_a_long_ledger_has_pages(game):
    for number in range(10):
        await game.gm("ip add", who="Hans", points="1", reason=f"horror {number}")
    newest = await game.anna("insanity")
    older = await game.anna.press(newest, "Older")
    assert all((f"horror {n}" in newest) != (f"horror {n}" in older) for n in range(10))


async def test_ip_stop_at_zero_and_bad_points_change_nothing(game):
    await game.gm("ip add", who="Hans", points="2")
    assert "loses 2 Insanity Points" in await game.gm("ip remove", who="Hans", points="5")
    for points in ("-1", "0", "d6-3", "lots", "100d1000"):
        assert (await game.gm("ip add", who="Hans", points=points)).refused(points)
    assert (await game.character()).of(InsanityPoints).points == 0


async def test_points_that_the_rules_only_keep_promise_no_test(game):
    await game.gm("campaign settings", rules="4e")
    card = await game.gm("ip add", who="Hans", points="1")
    assert "Insanity Points: 1" in card and "of 6" not in card
