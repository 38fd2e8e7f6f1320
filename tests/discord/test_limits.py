"""Discord's limits, and ours."""

import re

import pytest

from bot.rules.base import limits

NAMES = [f"{number:03}" + "*_" * 30 + "😱" for number in range(limits.CHARACTERS)]


async def fill(game, count):
    await game.gm("character remove", character="Hans")
    rows = "".join(f"{name},1,5,1\n" for name in NAMES[:count])
    return await game.gm("character import", file=("party.csv", f"name,cl,ip,fate\n{rows}".encode()))


async def everything_in(shown):
    return shown.text + "".join(
        re.sub(r"\\(.)", r"\1", data.decode())
        for name, data in (await shown.files()).items()
        if name.endswith(".md")
    )


async def test_the_command_tree_fits(table):
    def check(node):
        assert re.fullmatch(r"[a-z_-]{1,32}", node["name"]) and 3 < len(node["description"]) <= 100
        options, choices = node.get("options", []), node.get("choices", [])
        assert len(options) <= 25 and len(choices) <= 25
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)
        return (
            len(node["name"] + node["description"])
            + sum(map(check, options))
            + sum(len(f"{c['name']}{c['value']}") for c in choices)
        )

    tree = table.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(commands) <= 100
    for command in commands:
        assert check(command) <= 8000 and command["contexts"] == [0]


@pytest.mark.parametrize(("count", "rules"), [(40, "chart"), (200, "chart"), (200, "2e")])
async def test_the_largest_cards_fit_and_name_everyone(game, count, rules):
    """Shown checks each message against the limits."""
    await game.gm("campaign settings", rules=rules)
    texts = [await everything_in(await fill(game, count))]
    for command, options in [
        ("fear", {"source": "bloodthirster", "modifier": -200}),
        *((command, {}) for command in ("round", "status", "insanity", "character list")),
        ("odds", {"source": "dragon"}),
        ("ip add", {"who": "party", "points": "2d6", "reason": "*" * 200}),
        ("scene end", {}),
    ]:
        texts.append(await everything_in(await game.gm(command, **options)))
    for text in texts:
        assert all(name in text for name in NAMES[:count])
    page, read = await game.gm("history"), ""
    while "Older" in page.buttons:
        page = await game.gm.press(page, "Older")
        read += await everything_in(page)
    assert all(f"{name} faces Bloodthirster" in read.replace("**", "") for name in NAMES[:count])
    assert len(await game.gm.complete("fear", "who", "0")) == 25


async def test_a_full_party_and_a_full_bestiary_refuse_more(game):
    await fill(game, limits.CHARACTERS)
    assert (await game.gm("character add", name="One more", cl=1)).refused("the limit is 200")
    rows = "".join(f"{number:04}{'#' * 60},1000\n" for number in range(limits.CREATURES))
    await game.gm("creature import", file=("beasts.csv", f"name,rating\n{rows}".encode()))
    assert "0999#" in await everything_in(await game.gm("creature list"))
    assert (await game.gm("creature add", name="One more", rating=1)).refused("the limit is 1,000")
    await game.gm("campaign settings", rules="2e")
    await game.gm("fear", source="dragon", modifier=-200)
    assert (await game.gm("round", count=100)).refused("smaller steps")


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("@everyone", r"\@everyone"),
        ("**x", r"\*\*x"),
        ("[a](https://example.com)", r"\[a\](https\://example.com)"),
        ("<t:1> <#1> {0}", r"\<t\:1\> \<\#1\> {0}"),
        ("`'; DROP TABLE characters; --", r"\`'; DROP TABLE characters; --"),
    ],
)
async def test_text_stays_text(game, name, escaped):
    await game.gm("character add", name=name, cl=30)
    for shown in [
        await game.gm("fear", source=name, who=name, rating=100),
        await game.gm("status", character=name),
        await game.gm("insanity", character=name),
        await game.gm("character add", name=name, cl=30),
        await game.gm("history"),
        await game.gm("campaign new", name=name),
    ]:
        embeds = "".join(line for line in shown.raw.splitlines() if not line.startswith("Older"))
        assert escaped in embeds and name not in embeds.replace(escaped, "")
        content = "".join(message.content or "" for message in shown.messages)
        assert not re.search(r"(?<!\\)@(?!\d)", content)
    assert re.fullmatch(r"[a-z0-9-]+\.json", (await (await game.gm("campaign export")).file())[0])
    assert game.env.bot.allowed_mentions.to_dict() == {"parse": []}
