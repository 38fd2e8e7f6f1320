"""Retired characters."""

from tests.every_command import HANS
from tests.steps import carried_over, gain


async def test_the_retired_leave_play_and_keep_their_record(each_edition):
    await each_edition.gm("character add", name="Hanna", cl=30, wp=30)
    await gain(each_edition, 20)
    await each_edition.gm("campaign settings", rolls="button")
    await each_edition.gm("fear", source="dragon")
    assert (await each_edition.ben("character edit", character="Hans", retired=True)).refused(
        "not your character"
    )
    before = await each_edition.state()
    done = await each_edition.anna("character edit", character="Hans", retired=True)
    assert "retired" in done and "no longer has a roll" in done and "is due" not in done
    hans = await each_edition.character()
    assert (hans.retired, hans.owner, hans.waiting) == (True, None, ())
    await each_edition.gm("undo")
    assert await each_edition.state() == before
    await each_edition.gm("character edit", character="Hans", retired=True)

    for command, options in (
        ("fear", {"source": "dragon", "who": "everyone", "another": True}),
        ("status", {}),
        ("test", {"stat": "WP", "who": "Han"}),
        ("round", {}),
        ("insanity", {}),
        ("scene end", {}),
        ("status", {}),
    ):
        shown = await each_edition.gm(command, **options)
        assert "Hanna" in shown and "Hans" not in shown, command
    assert "Hans" not in await each_edition.gm.complete("fear", "who", "Han")
    assert (await each_edition.gm("fear", source="dragon", **HANS)).refused("Hans is retired")
    assert (await each_edition.ben("character add", name="Hans", cl=30)).refused("already a character")
    assert (await each_edition.gm("character edit", character="Hans", player=each_edition.ben.actor)).refused(
        "is retired"
    )
    assert "Hans · retired · 20" in await each_edition.ben("insanity", character="Hans")
    assert "Hans joins" in await each_edition.ben("history", character="Hans")
    assert (await (await carried_over(each_edition)).character()).retired

    assert (await each_edition.anna("character edit", character="Hans", retired=False)).refused(
        "not your character"
    )
    await each_edition.gm("character edit", character="Hans", retired=False, player=each_edition.anna.actor)
    assert "Hans" in await each_edition.anna("fear", source="dragon")


async def test_when_all_are_retired_a_new_party_is_welcome(game):
    await game.gm("character edit", character="Hans", retired=True)
    assert (await game.gm("fear", source="dragon", **HANS)).refused("Hans is retired")
    assert "Join" in (await game.gm("fear", source="dragon")).buttons
