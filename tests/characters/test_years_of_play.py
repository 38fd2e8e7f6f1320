"""The retired, the GM's notes on afflictions, and the picture of a character's points."""

import io
import json
import threading

import pytest
from PIL import Image

from bot.ui.pictures import timeline

HANS = {"who": "Hans"}


@pytest.fixture(params=["chart", "2e", "4e"])
async def ours(game, request):
    game.rules = request.param
    await game.gm("campaign settings", rules=game.rules)
    return game


async def gain(game, points):
    """On the track that these rules keep."""
    track = "corruption" if game.rules == "4e" else "ip"
    total = game.total = getattr(game, "total", 0) + points
    await game.gm("character import", file=("party.csv", f"name,{track}\nHans,{total}\n".encode()))


async def carried_over(game):
    other = game.elsewhere()
    other.gm = other.seat("manager", manage_guild=True)
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    return other


async def test_the_retired_leave_play_and_keep_their_record(ours):
    await ours.gm("character add", name="Hanna", cl=30, wp=30)
    await gain(ours, 20)
    await ours.gm("campaign settings", rolls="button")
    await ours.gm("fear", source="dragon")
    assert (await ours.ben("character edit", character="Hans", retired=True)).refused("not your character")
    before = await ours.state()
    done = await ours.anna("character edit", character="Hans", retired=True)
    assert "retired" in done and "no longer has a roll" in done and "is due" not in done
    hans = await ours.character()
    assert (hans.retired, hans.owner, hans.waiting) == (True, None, ())
    await ours.gm("undo")
    assert await ours.state() == before
    await ours.gm("character edit", character="Hans", retired=True)

    for command, options in (
        ("fear", {"source": "dragon", "who": "everyone", "another": True}),
        ("status", {}),
        ("test", {"stat": "WP", "who": "Han"}),
        ("round", {}),
        ("insanity", {}),
        ("scene end", {}),
        ("status", {}),
    ):
        shown = await ours.gm(command, **options)
        assert "Hanna" in shown and "Hans" not in shown, command
    assert "Hans" not in await ours.gm.complete("fear", "who", "Han")
    assert (await ours.gm("fear", source="dragon", **HANS)).refused("Hans is retired")
    assert (await ours.ben("character add", name="Hans", cl=30)).refused("already a character")
    assert (await ours.gm("character edit", character="Hans", player=ours.ben.actor)).refused("is retired")
    assert "Hans · retired · 20" in await ours.ben("insanity", character="Hans")
    assert "Hans joins" in await ours.ben("history", character="Hans")
    assert (await (await carried_over(ours)).character()).retired

    assert (await ours.anna("character edit", character="Hans", retired=False)).refused("not your character")
    await ours.gm("character edit", character="Hans", retired=False, player=ours.anna.actor)
    assert "Hans" in await ours.anna("fear", source="dragon")


async def test_when_all_are_retired_a_new_party_is_welcome(game):
    await game.gm("character edit", character="Hans", retired=True)
    assert (await game.gm("fear", source="dragon", **HANS)).refused("Hans is retired")
    assert "Join" in (await game.gm("fear", source="dragon")).buttons


async def test_a_note_says_what_an_affliction_does(ours):
    note = "Sets **fires** @everyone"
    await ours.gm("disorder add", name="Firebug", note=note, **HANS)
    for table in (ours, await carried_over(ours)):
        for command in ("status", "insanity"):
            shown = await table.ben(command, character="Hans")
            assert " · Sets \\*\\*fires\\*\\* \\@everyone" in shown.raw
    assert (await ours.gm("disorder add", name="Firebug", **HANS)).refused("already has")
    assert (await ours.gm("disorder add", name="Firebug", note="x" * 201, **HANS)).refused("200 characters")
    assert "What Firebug does to Hans: Smokes" in await ours.gm(
        "disorder add", name="firebug", note="Smokes", **HANS
    )
    assert (await ours.character()).notes == {"Firebug": "Smokes"}
    await ours.gm("undo")
    assert (await ours.character()).notes == {"Firebug": note}
    await ours.gm("disorder remove", name="Firebug", **HANS)
    assert (await ours.character()).notes == {}


async def test_a_note_follows_a_rolled_disorder_and_a_question(game):
    game.dice.load(1)
    await game.gm("disorder add", note="Howls", **HANS)
    await game.gm.press(await game.gm("disorder add", name="fireb", note="Smokes", **HANS), "Firebug")
    assert (await game.character()).notes == {"The Beast Within": "Howls", "Firebug": "Smokes"}


async def test_the_picture_follows_the_points_that_stand(ours, monkeypatch):
    drawn, draw = [], timeline.draw

    def watched(title, course, *more):
        assert threading.current_thread() is not threading.main_thread()
        drawn.append((title, course.start, [(m.points, m.afflictions) for m in course.moments]))
        return draw(title, course, *more)

    monkeypatch.setattr(timeline, "draw", watched)
    assert not await (await ours.anna("insanity")).files()
    await ours.gm("character add", name="Otto", cl=30, insanity=4)
    await ours.gm("disorder add", name="Warts", who="Otto")
    await gain(ours, 2)
    await gain(ours, 5)
    await ours.gm("disorder add", name="Horns", **HANS)
    await gain(ours, -6)
    await ours.gm("disorder add", name="Tail", **HANS)
    await ours.gm("undo")
    await gain(ours, 9)
    await ours.gm("undo")
    name, png = await (await ours.anna("insanity")).file()
    title = "Corruption: Hans" if ours.rules == "4e" else "Insanity Points: Hans"
    assert drawn == [(title, 0, [(2, ()), (7, ()), (7, ("Horns",)), (1, ())])]
    assert (name, Image.open(io.BytesIO(png)).width) == ("points.png", 720)
    assert not await (await ours.gm("insanity", player=ours.anna.actor, character="Otto")).files()
    if ours.rules == "4e":
        assert (await (await ours.anna("corruption")).file())[1] == png


async def test_a_note_stays_while_a_mutation_of_that_name_does(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("disorder add", who="Hans", name="Horns", note="Butts doors")
    await game.gm("campaign settings", rules="2e")
    await game.gm("disorder add", who="Hans", name="Horns")
    await game.gm("disorder remove", who="Hans", name="Horns")
    await game.gm("campaign settings", rules="4e")
    assert "Butts doors" in await game.gm("insanity", character="Hans")
