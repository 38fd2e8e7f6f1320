import re
from datetime import UTC, datetime
from importlib.resources import files

import aiohttp
import pytest

from bot.demo import suggestions, table
from bot.demo.page import page_of
from bot.demo.table import run
from bot.demo.typist import Typist, read
from bot.rules.interface.registry import RULE_SETS
from tests.table import Person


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


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_rule_set_opens_with_a_party(capsys, rules):
    await run(rules, serve=False, port=None)
    opening = capsys.readouterr().out
    assert all(name in opening for name in ("Dragon", "Hans", "Durgin", "Elowen"))


class Browser:
    """Makes the requests that the page's script makes."""

    def __init__(self, http, page):
        self.http, self.page = http, page

    async def post(self, query="", key=None):
        address, _, own = self.page.url.partition("#")
        headers = {"X-Simcord-Capability": key or own}
        return await self.http.post(f"{address}api/pages{query}", json={}, headers=headers)

    async def look(self):
        return await (await self.post()).json()

    async def type(self, line):
        await self.page.viewers[0].send(self.page.channel, line)
        await self.page.refresh()


@pytest.fixture
def browse(monkeypatch):
    """Run the demo, and play a script in the place of serving it until Ctrl+C."""

    async def browse(script, **flags):
        async def serve(page):
            async with page, aiohttp.ClientSession() as http:
                await script(Browser(http, page))

        monkeypatch.setattr(table, "_serve", serve)
        await run("chart", serve=True, port=None, **flags)

    return browse


async def test_the_party_has_skills_to_test(browse):
    async def script(browser):
        roster = await Person(browser.page.viewers[0], browser.page.channel)("character list")
        _, sheets = await roster.file()
        assert sheets.count(b"Perception") == sheets.count(b"Athletics") == 4

    await browse(script)


async def test_messages_are_dated_today(browse):
    started = datetime.now(UTC)

    async def script(browser):
        (opening,) = (await browser.look())["messages"].values()
        assert started <= datetime.fromisoformat(opening["timestamp"]) <= datetime.now(UTC)

    await browse(script)


async def test_the_page_turns_to_the_thread_for_whoever_has_the_key(browse):
    async def script(browser):
        assert (await browser.post("?channel=cellar", key="wrong")).status == 401
        assert (await browser.look())["channel"]["name"] == "table"
        await browser.post("?channel=cellar")
        await browser.type("/roll d10")
        seen = await browser.look()
        assert seen["channel"]["name"] == "cellar" and browser.page.channel.is_thread
        assert len(seen["messages"]) == 1 and "Dragon" not in str(seen["messages"])

    await browse(script)


async def test_following_the_suggestions_reaches_the_last(browse):
    async def script(browser):
        followed = []
        while "/help" not in (line := (await browser.look())["suggestion"]):
            assert line not in followed
            followed.append(line)
            if tab := re.search("Open the (.*) tab", line):
                await browser.post(f"?channel={tab[1]}")
            else:
                await browser.type(re.search("`(.*)`", line)[1])
        assert "/round" in followed[0] and "/undo" in followed[-1]

    await browse(script)


async def test_an_empty_server_suggests_each_step_up_to_the_first_test(browse):
    async def script(browser):
        for suggested, typed in (
            ("Join", "/campaign claim"),
            ("Join", "/character add Hans cl:42"),
            ("Start the test", "/fear troll"),
            ("/round", "/undo"),
            ("Start the test", "/fear troll"),
            ("/round", "/scene end"),
            ("/round", "/help"),
        ):
            assert suggested in (await browser.look())["suggestion"]
            await browser.type(typed)

    await browse(script, empty=True)


async def test_each_suggestion_to_a_player_is_a_command(game):
    used = []
    while "/help" not in (line := suggestions.suggestion(used, gm=False)):
        name, _ = read(game.env.bot, re.search("`(.*)`", line)[1])
        assert name not in used
        used.append(name)
    assert "status" in used
