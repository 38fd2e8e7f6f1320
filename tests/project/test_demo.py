from importlib.resources import files

import aiohttp
import pytest

from bot.demo.page import page_of
from bot.demo.table import run
from bot.demo.typist import Typist


@pytest.fixture
def typed(game):
    async def send(line):
        message = await Typist(game.env, game.gm.actor).send(game.channel, line)
        return " ".join([message.content, *(str(embed.to_dict()) for embed in message.embeds)])

    return send


async def test_a_line_typed_whole_runs_as_its_command(game, typed):
    assert "87 + Dragon 100 − Cool 42 = 145" in await typed("/fear dragon who: Hans roll:87")
    await typed("/Character edit Hans name:Hans the Bold away:True")
    assert (await game.character("Hans the Bold")).away


async def test_bare_words_find_a_character_or_a_player_by_name(game, typed):
    await typed("/character add Greta cl:30 player:@Ben")
    assert (await game.character("Greta")).owner == game.ben.id
    for line, shown, other in (("/insanity Hans", "Hans", "Greta"), ("/insanity ben", "Greta", "Hans")):
        answer = await typed(line)
        assert shown in answer and other not in answer


async def test_the_page_is_served_with_our_additions(game):
    async with (
        page_of(game.env, game.channel, [game.gm.actor], None) as page,
        aiohttp.ClientSession() as http,
    ):
        for route, ours in (("preview.css", "page.css"), ("app.js", "page.js")):
            served = await (await http.get(page.url.partition("#")[0] + route)).text()
            added = (files("bot.demo") / ours).read_text("utf-8")
            assert served.endswith(added) and len(served) > 2 * len(added)


async def test_it_can_start_from_an_empty_server(capsys):
    await run("chart", serve=False, port=None, empty=True)
    assert "Nobody yet" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/feer dragon", "no such command"),
        ("/character", "no such command"),
        ("/fear", "source"),
        ("/fear dragon roll:high", "no value for `roll`"),
        ("/fear dragon dice:5", "no option `dice`"),
        ("/undo it", "no option"),
        ("just talking", "just talking"),
    ],
)
async def test_any_other_line_changes_nothing(game, typed, line, answer):
    before = await game.state()
    assert answer in await typed(line)
    assert await game.state() == before


@pytest.mark.parametrize(("rules", "shown"), [("2e", ["Greta"]), ("4e", ["Pip", "Terror 2 or Terror 3"])])
async def test_each_edition_has_a_party_of_its_own(capsys, rules, shown):
    await run(rules, serve=False, port=None)
    opening = capsys.readouterr().out
    assert (
        all(words in opening for words in [*shown, "Hans", "Durgin", "Elowen"]) and "stands in" not in opening
    )
