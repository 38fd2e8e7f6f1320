"""Each card reaches the right people once, however the connection fares."""

import json

import pytest

from tests.process.test_faults import POINT, insanity, while_locked
from tests.wire.fake import PLAYER
from tests.wire.line import CHANNEL_POST, EDIT, FIRST_RESPONSE, FOLLOW_UP
from tests.wire.model import EPHEMERAL, READ_HISTORY, User

HIDDEN = {"source": "vampire", "hidden": True}
ANNA = User("anna")
either_way = pytest.mark.parametrize("arrives", [False, True], ids=["request lost", "answer lost"])


@pytest.fixture
async def playing(wire):
    await wire.start()
    await wire.slash("campaign claim")
    await wire.slash("character add", {"name": "Hans", "cl": 42, "player": ANNA})
    yield wire
    assert not wire.line.cuts and "Traceback" not in wire.log.read_text()


async def finished(wire, reply):
    """The bot logs a command when it has sent all that it will."""
    await wire.until(lambda: f"ref {int(reply.event['id']):x}" in wire.log.read_text())
    return reply


def seen(reply):
    """For each card: is it private, and does it name the hidden source?"""
    return [(bool(card["flags"] & EPHEMERAL), "Vampire" in json.dumps(card)) for card in reply.cards]


@either_way
async def test_a_hidden_test_reaches_the_gm_and_the_table_once_each(playing, arrives):
    for times, request in enumerate([FIRST_RESPONSE, CHANNEL_POST], 1):
        playing.line.cut(request, arrives=arrives)
        reply = await finished(playing, await playing.slash("fear", HIDDEN))
        assert seen(reply) == [(True, True)] and not playing.line.cuts and len(reply.messages) == 1
        assert len(playing.posts) == times and "Vampire" not in json.dumps(playing.posts)
        await playing.slash("scene end")


@either_way
async def test_a_follow_up_reaches_the_table_once(playing, arrives):
    """With a secret in the scene, the GM's card comes first and the table's follows it."""
    await playing.slash("fear", HIDDEN)
    for history, request in [(0, FOLLOW_UP), (0, EDIT), (READ_HISTORY, FOLLOW_UP)]:
        playing.app_permissions |= history
        playing.line.cut(request, arrives=arrives)
        reply = await finished(playing, await playing.slash("reroll", {"who": "Hans"}))
        assert sorted(seen(reply)) == [(False, False), (True, True)] and not playing.line.cuts


@either_way
async def test_a_file_is_whole_when_it_is_sent_again(playing, arrives):
    playing.line.cut(FIRST_RESPONSE, arrives=arrives, times=2)
    (card,) = (await finished(playing, await playing.slash("campaign export"))).cards
    assert json.loads(playing.files[card["attachments"][0]["id"]])["characters"][0]["name"] == "Hans"


@either_way
async def test_a_deferral_and_the_edit_that_completes_it_are_sent_again(playing, empty_url, arrives):
    playing.line.cut(FIRST_RESPONSE, arrives=arrives)
    playing.line.cut(EDIT, arrives=arrives)
    (reply,) = await while_locked(empty_url, 2, playing.slash("fear", HIDDEN))
    assert seen(await finished(playing, reply)) == [(True, True)] and reply.kind == 5
    assert len(playing.posts) == 1 and "Vampire" not in json.dumps(playing.posts)


async def test_a_public_reply_that_never_arrives_is_posted_in_the_channel_once(playing):
    playing.line.cut(FIRST_RESPONSE, arrives=False, times=4)
    playing.line.cut(CHANNEL_POST, arrives=True)
    with pytest.raises(TimeoutError):
        await playing.slash("ip add", POINT)
    await playing.until(lambda: "/ip add ok" in playing.log.read_text())
    (post,) = playing.posts
    assert "gains 1 Insanity Point" in json.dumps(post) and await insanity(playing) == 1


async def test_a_gms_card_that_never_arrives_stays_secret_and_the_table_gets_its_own(playing):
    playing.line.cut(FIRST_RESPONSE, arrives=False, times=4)
    with pytest.raises(TimeoutError):
        await playing.slash("fear", HIDDEN)
    await playing.until(lambda: "/fear undelivered" in playing.log.read_text())
    assert len(playing.posts) == 1 and "Vampire" not in json.dumps(playing.posts)


async def test_a_waiting_roll_pings_once_with_or_without_a_deferral(playing, empty_url):
    await playing.slash("campaign settings", {"rolls": "button", "pings": True})
    prompt = await finished(playing, await playing.slash("fear", {"source": "dragon"}))
    assert playing.pinged == [ANNA.id] and len(prompt.messages) == 1
    await playing.slash("scene end")
    (late,) = await while_locked(empty_url, 2, playing.slash("fear", {"source": "troll"}))
    await finished(playing, late)
    assert late.kind == 5 and playing.pinged == [ANNA.id] * 2
    assert not late.messages[-1]["flags"] & EPHEMERAL and late.text.count(ANNA.id) == 1


async def test_people_and_channels_are_named_above_the_embed_and_nobody_is_pinged(playing):
    """The fake refuses a mention inside an embed."""
    await playing.slash("ip add", POINT)
    for command, options, mention in [
        ("character list", {}, f"<@{ANNA.id}> plays **Hans**"),
        ("status", {"character": "Hans"}, f"<@{ANNA.id}> plays **Hans**"),
        ("history", {}, f"<@{PLAYER.id}> made changes 3"),
        ("campaign show", {}, f"GMs: <@{PLAYER.id}>"),
        ("campaign gm add", {"member": ANNA}, f"<@{ANNA.id}> is a GM"),
    ]:
        assert mention in (await playing.slash(command, options)).message["content"]
    await playing.slash("campaign new", {"name": "Second"}, user=User("owner", admin=True))
    assert "<#" in (await playing.slash("campaign list")).message["content"]
    assert not playing.pinged
