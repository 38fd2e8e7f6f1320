"""The picture of a character's points over time."""

import io
import threading

from PIL import Image

from bot.ui.pictures import timeline
from tests.every_command import HANS
from tests.steps import gain


async def test_the_picture_follows_the_points_that_stand(each_edition, monkeypatch):
    drawn, draw = [], timeline.draw

    def watched(title, course, *more):
        assert threading.current_thread() is not threading.main_thread()
        drawn.append((title, course.start, [(m.points, m.afflictions) for m in course.moments]))
        return draw(title, course, *more)

    monkeypatch.setattr(timeline, "draw", watched)
    assert not await (await each_edition.anna("insanity")).files()
    await each_edition.gm("character add", name="Otto", cl=30, insanity=4)
    await each_edition.gm("disorder add", name="Warts", who="Otto")
    await gain(each_edition, 2)
    await gain(each_edition, 5)
    await each_edition.gm("disorder add", name="Horns", **HANS)
    await gain(each_edition, -6)
    await each_edition.gm("disorder add", name="Tail", **HANS)
    await each_edition.gm("undo")
    await gain(each_edition, 9)
    await each_edition.gm("undo")
    name, png = await (await each_edition.anna("insanity")).file()
    title = "Corruption: Hans" if each_edition.rules == "4e" else "Insanity Points: Hans"
    assert drawn == [(title, 0, [(2, ()), (7, ()), (7, ("Horns",)), (1, ())])]
    assert (name, Image.open(io.BytesIO(png)).width) == ("points.png", 720)
    assert not await (
        await each_edition.gm("insanity", player=each_edition.anna.actor, character="Otto")
    ).files()
    if each_edition.rules == "4e":
        assert (await (await each_edition.anna("corruption")).file())[1] == png
