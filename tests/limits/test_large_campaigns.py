"""Whatever the limits allow can be finished, and its work is in proportion to the campaign."""

import asyncio

import pytest

from bot.rules.base import limits
from bot.rules.engine import npcs, play, sheet
from bot.rules.model import Modifier, Sheet
from bot.service.core import secrecy
from bot.service.fight import recent_events
from bot.storage import journal
from tests.table import caller

CURSES = tuple(Modifier(-1, reason=f"Curse {number}") for number in range(9))


def as_gm(game):
    return caller(game.gm.id, game.guild.id, game.channel.id)


async def crowd(game, characters, followers, modifiers=()):
    def fill(turn):
        scores = {"CL": 10, "WP": 10}
        for number in range(characters):
            sheet.add(turn.play, Sheet(f"Hero {number}", scores), None)
        for first in range(0, followers, limits.MOB):
            npcs.add(turn.play, Sheet(f"Mob{first}", scores), min(followers - first, limits.MOB), True)
        for character in turn.state.cast:
            turn.play.put(character.but(modifiers=modifiers))

    await game.env.bot.service.change(as_gm(game), fill)


async def latest_events(game):
    record = await game.record()
    async with game.database.read() as connection:
        (entry,) = await journal.page(connection, record.id, record.last_entry + 1, 1)
    return entry.events


async def imports_again(game):
    file = await (await game.gm("campaign export")).file()
    other = game.elsewhere()
    manager = other.seat("manager", manage_guild=True)
    assert "is restored" in await manager("campaign import", file=file)
    return other


def counted(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or function(*args))
    return calls


async def test_a_scene_with_600_followers_of_9_modifiers_ends_and_imports_again(game):
    await crowd(game, 0, limits.NPCS, CURSES)
    await game.gm("fear", source="dragon", who="Hans")
    assert "The scene ends" in await game.gm("scene end")
    events = await latest_events(game)
    assert len(events) > limits.EVENTS
    assert await latest_events(await imports_again(game)) == events


@pytest.mark.parametrize(
    ("characters", "followers", "scale"), [(2, 13, 50), pytest.param(199, 600, 1, marks=pytest.mark.slow)]
)
async def test_one_round_can_always_be_played(fourth, monkeypatch, characters, followers, scale):
    game = fourth.table
    monkeypatch.setattr(limits, "EVENTS", limits.EVENTS // scale)
    monkeypatch.setattr(play, "_IN_FULL", play._IN_FULL // scale)
    await crowd(game, characters, followers, CURSES)
    for _ in range(8):
        await game.gm("fear", source="troll", rating=10, another=True)
    assert (await game.gm("round", count=2)).refused("smaller steps")
    assert "Round 2" in await game.gm("round")
    events = await latest_events(game)
    assert len(events) > limits.EVENTS
    first, last = events[3].breakdown, events[-1].breakdown
    assert [aid.amount for aid in first.aids] == [-1] * 9 and [aid.amount for aid in last.aids] == [-9]
    assert await latest_events(await imports_again(game)) == events


async def test_a_players_look_ups_veil_each_character_only_a_few_times(game, monkeypatch):
    await crowd(game, 30, 30, CURSES[:1])
    await game.gm("fear", source="dragon", hidden=True)
    veiled = counted(monkeypatch, secrecy, "veiled_character")
    assert "Hero 29" in await game.ben("insanity")
    assert 31 <= len(veiled) <= 3 * 31
    veiled.clear()
    assert "Something unseen" in await game.ben.complete("fear", "source", "so")
    assert list(await game.ben.complete("engage", "source")) == ["Something unseen"]
    assert not veiled


async def test_odds_do_not_wait_for_another_servers_large_file(fourth):
    game = fourth.table
    await crowd(game, 26, 0)
    await game.gm("character edit", character="Hans", traits="stout-hearted")
    await game.gm("effect set", who="party", effect="Broken", stacks=20)
    async with game.env.bot.service.filing(caller(server=2)), asyncio.timeout(20):
        assert "rounds until the Fear ends" in await game.gm("odds", source="dragon")


@pytest.mark.parametrize("ledgers", ["open", "private"])
async def test_a_long_scenes_summary_has_the_true_total_from_few_facts(second, ledgers):
    await second.gm("campaign settings", threshold=0, ledgers=ledgers)
    await second.gm("terror", source="dragon", modifier=-200)
    for _ in range(3):
        await second.gm("round", count=100)
    async with second.env.bot.service.reading(as_gm(second)) as turn:
        facts = await recent_events.scene_facts(turn, turn.state.here.id, turn.record.last_entry + 1)
    assert len(facts) < 70
    assert sum(sum(fact.gains.values()) for fact in facts) == (await second.standing())[2] == 301
    assert ("+301" in (await second.gm("scene end")).public) == (ledgers == "open")


async def test_a_crowds_history_comes_a_change_at_a_time_and_none_is_skipped(game, monkeypatch):
    await crowd(game, 0, 400)
    await game.gm("fear", source="dragon")
    for name in ("Otto", "Greta"):
        await game.gm("character add", name=name, cl=30)
    read = counted(monkeypatch, journal, "entry_of")
    page = await game.gm("history")
    assert "Otto" in page and "Greta" in page and len(read) <= 3
    pages = [page.text]
    while "Older" in page.buttons:
        page = await game.gm.press(page, "Older")
        pages.append(page.text + str(await page.files()))
    last = (await game.record()).last_entry
    assert all(f"Change {number}:" in "".join(pages) for number in range(1, last + 1))
