"""`/history` and `/undo`."""


async def test_undo_brings_a_removed_character_back_and_never_touches_gms(game):
    await game.gm("fear", source="dragon")
    before = await game.state()
    await game.gm("character remove", character="Hans")
    await game.gm("campaign gm add", member=game.ben.actor)
    await game.gm("undo")
    assert await game.state() == before and game.ben.id in (await game.record()).gms
    await game.gm("undo")
    await game.gm("undo")
    assert (await game.gm("undo")).refused("nothing to undo")


async def test_history_has_every_die_and_author_in_pages(game):
    game.dice.load(80, 3, 2)
    await game.anna("fear", source="greater daemon")
    await game.gm("undo")
    for _ in range(8):
        await game.gm("fate set", who="Hans", points=1)
    newest = await game.ben("history")
    assert newest.private and "Greater Daemon" not in newest
    older = await game.ben.press(newest, "Older")
    assert "Change 3: /fear · undone" in older and f"<@{game.anna.id}> made change 3" in older
    assert (
        "80 + Greater Daemon 220 − Cool 42 = 258 · Rounds: 3 on a D6 · Insanity Points: 3 on a D6+1" in older
    )
    assert "Change 12" in await game.ben.press(older, "Newest")
