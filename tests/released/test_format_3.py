"""What is stored in format 3 opens whole: a split scene, skills and private ledgers, in mid-fight."""

import json
from contextlib import suppress

import pytest

from bot.cogs.presses import Pressed
from bot.errors import Refusal
from bot.service.fight import recent_events, splitting
from bot.service.records import archive, history
from bot.storage.campaigns import Place
from bot.ui.controls import Press
from bot.ui.sending.posted import PostedCards
from tests.released.test_format_1 import exported, holds, service_on
from tests.released.write_format_3 import FOLDER
from tests.table import caller, stored

IDS = json.loads((FOLDER / "ids.json").read_text())
pytestmark = pytest.mark.parametrize("rules", IDS["channels"])


def gm(rules):
    return caller(IDS["gm"], IDS["server"], IDS["channels"][rules])


def below(rules):
    return gm(rules).but(place=Place(IDS["server"], IDS["threads"][rules], IDS["channels"][rules]))


def written(rules):
    return (FOLDER / f"{rules}-campaign.json").read_bytes()


@pytest.fixture
async def opened(tmp_path):
    async with service_on(FOLDER, tmp_path) as service:
        yield service


async def test_the_database_opens_whole_and_every_change_can_be_undone(opened, rules):
    assert holds(await exported(opened, gm(rules)), json.loads(written(rules)))
    with suppress(Refusal):
        while True:  # in the thread, which is part of the main scene again once the split is undone
            await opened.change(below(rules), history.take_back)
    bare = await exported(opened, gm(rules))
    assert not (bare["characters"] or bare["npcs"] or bare["sources"] or bare.get("scenes"))


async def test_the_export_opens_whole_and_its_scenes_merge(service, rules):
    await archive.import_file(service, caller(), written(rules))
    assert holds(await exported(service, caller()), json.loads(written(rules)))
    merged = (await service.change(caller(), splitting.merge)).public.state
    assert {"Hans", "Greta", "Dog"} <= {c.name for c in merged.cast} and len(merged.here.sources) == 3


async def test_the_split_scenes_board_plays_on_alone(opened, rules):
    for label in ("Roll the rest", "Next round"):
        press = Press.read(IDS["buttons"][rules][label])
        await Pressed(opened, below(rules).but(campaign=press.campaign), press, None).answer()
    export = await exported(opened, gm(rules))
    assert (export["campaign"]["round"], export["scenes"][0]["round"]) == (2, 4)


async def test_its_ledgers_stay_private(opened, rules):
    for user, reads in zip(IDS["players"], (False, True), strict=True):
        page = await history.changes(opened, below(rules).but(user=user), "Greta")
        assert bool(page.character.notes) == reads and page.character.skills["Lore (Heraldry)"] == 35


async def test_its_cards_are_found_again(opened, rules):
    cards, record = PostedCards(), await stored(opened.database, gm(rules).place)
    cards.restore(await recent_events.posted_cards(opened, record.id))
    boards = {(posted.channel, posted.round) for posted in cards.cards if posted.is_board}
    assert boards == {(IDS["channels"][rules], 2), (IDS["threads"][rules], 3)}
