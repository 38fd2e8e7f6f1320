"""Heavy work is done once, and one server's never holds up another's light work."""

import asyncio
import gzip
import threading
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.files.importing import party as party_file
from bot.rules.base import dice
from bot.service.characters import party
from bot.service.core import job_size
from tests.table import caller

ROWS = "".join(
    f'[[row]]\nname = "Row {n}"\ninsanity = "100d2-100"\nrounds = 1\n'
    + (f"from = {n * 5 + 1}\n" if n else "")
    + (f"to = {n * 5 + 5}\n" if n < 19 else "")
    for n in range(20)
)


def crowd(size):
    return ("name,cl,ip\n" + "".join(f"Guard {n},{n % 100},{n % 6}\n" for n in range(size))).encode()


async def test_odds_for_200_characters_work_each_distribution_out_once(game, monkeypatch):
    assert "Long" in await game.gm("chart import", file=("c.toml", f'name = "Long"\n{ROWS}'.encode()))
    await game.gm("character import", file=("party.csv", crowd(199)))
    worked_out, ways = [], dice._ways
    monkeypatch.setattr(dice, "_ways", lambda notation: worked_out.append(notation) or ways(notation))
    dice._tail.cache_clear()
    shown = await game.gm("odds", source="bear", who="party")
    assert "Guard 198" in shown or b"Guard 198" in (await shown.file())[1]
    assert len(worked_out) == 1


@pytest.mark.parametrize(
    ("text", "bonus", "faces"),
    [("3", 3, []), ("2d6+1", 1, [6, 6]), ("d8-d4+d3-2", -2, [8, -4, 3]), ("5d2-5", -5, [2] * 5)],
)
def test_a_distribution_matches_every_throw(text, bonus, faces):
    sides = [range(1, n + 1) if n > 0 else range(n, 0) for n in faces]
    throws = Counter(bonus + sum(throw) for throw in product(*sides))
    chances = {total: Fraction(count, throws.total()) for total, count in throws.items()}
    notation = dice.parse(text)
    assert notation.chances() == chances
    for least in range(min(throws) - 2, max(throws) + 3):
        assert notation.chance_of_at_least(least) == sum(p for total, p in chances.items() if total >= least)


async def test_light_work_passes_another_servers_heavy_work_and_heavy_work_waits(game, monkeypatch):
    service, read = game.env.bot.service, party_file.read
    large, begun, let_go = crowd(2).ljust(1 << 20, b"\n"), [], threading.Event()

    def held_up(data, *_):
        if data == large:
            begun.append(data)
            let_go.wait()
        return read(data[:1000])

    monkeypatch.setattr(party_file, "read", held_up)
    heavy = [asyncio.create_task(party.import_file(service, caller(server=n), large)) for n in (1, 2)]
    try:
        async with asyncio.timeout(30):  # only so that a failure ends
            while not begun:
                await asyncio.sleep(0.01)
            assert "Hans" in await game.gm("odds", source="dragon")
            assert "Guard 1" in await game.gm("character import", file=("party.csv", crowd(2)))
            assert len((await game.gm.export())["characters"]) == 3
        assert len(begun) == 1
    finally:
        let_go.set()
        await asyncio.gather(*heavy)
    assert len(begun) == 2


def test_a_packed_file_is_heavy_however_small():
    assert job_size.light_upload(crowd(200)) and not job_size.light_upload(gzip.compress(crowd(200)))
