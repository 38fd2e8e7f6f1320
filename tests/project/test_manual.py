"""The manual, against the product."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.files.exports.export_format import Export
from bot.files.importing import party
from bot.rules.chart import file as chart_file
from bot.rules.fourth_edition.everyday import FourthEveryday
from bot.rules.model import Settings
from bot.rules.second_edition.everyday import SecondEveryday
from bot.rules.text.score_names import full_name
from bot.rules.text.skills import SCORES
from tests import every_command as every

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
WHO = {every.EVERYONE: "anyone", every.OWNER: "player", every.GM: "GM", every.ADMIN: "admin"}


def page(name):
    return PAGES[ROOT / "docs" / name]


def table_under(heading, name):
    """Return the cells of the page's table whose first row begins with this heading."""
    rows = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.M)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def commands(table):
    found = table.env.bot.tree.walk_commands()
    return {c.qualified_name: c for c in found if isinstance(c, app_commands.Command)}


async def test_the_commands_page_is_the_command_tree(table):
    real = [
        (
            " ".join([name, *(p.name if p.required else f"[{p.name}]" for p in command.parameters)]),
            WHO[every.COMMANDS[name][0]],
        )
        for name, command in commands(table).items()
    ]
    assert sorted(re.findall(r"^\| `/(.+?)` \| (\w+) \|", page("commands.md"), re.M)) == sorted(real)


async def test_every_command_in_the_manual_exists_with_its_options(table):
    real = commands(table)
    lines = [line for text in PAGES.values() for line in re.findall(r"`/([a-z][^`]*)`", text)]
    assert lines
    for line in lines:
        name = next((name for name in real if f"{line} ".startswith(f"{name} ")), None)
        assert name, line
        assert set(re.findall(r"(\w+):", line)) <= {option.name for option in real[name].parameters}, line


def test_the_chart_page_is_the_chart():
    rows = re.findall(
        r"^\| (\d+)[^|]*\| ([A-Z][^|]+) \|([^|]*)\| (.+) \| (.+) \| (.+) \|$", page("chart.md"), re.M
    )
    assert [(int(edge), *map(str.strip, rest)) for edge, *rest in rows] == [
        (r.low or r.high, r.name, *map(str, (r.rounds or "", r.insanity, r.approach or "barred", r.engaged)))
        for r in chart_file.built_in().rows
    ]


def test_the_sample_files_are_real():
    samples = dict(re.findall(r"```(\w+)\n(.*?)```", page("files.md"), re.S))
    assert [sheet.scores["CL"] for sheet in party.read(samples["csv"].encode()).sheets.values()] == [42, 31]
    assert samples["toml"] in chart_file.built_in().text


def test_links_and_pictures_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r'(?:\]\(|<img src=")(?!http)([^)#"]*)#?([^)"]*)[)"]', text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path, file)
            if anchor:
                headings = re.findall(r"^#+ (.+)", PAGES[target], re.M)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, (path, anchor)


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[ROOT / "README.md"]))
    assert linked == {path.name for path in ROOT.glob("docs/*.md")}


async def test_the_first_fight_can_be_played_as_written(table):
    labels = re.findall(r"[Pp]ress \*\*(.+?)\*\*", page("first-fight.md"))
    be_gm, join, start, next_round, act, undo, end = labels
    gm, anna = table.gm, table.anna
    welcome = await gm("fear", source="dragon")
    await gm.press(welcome, be_gm)
    await anna.fill(await anna.press(welcome.now(), join), name="Hans", score="42")
    table.dice.load(28, 5)
    card = await gm.press(welcome.now(), f"{start}: Dragon")
    assert "Hans: Afraid for 5 rounds" in card
    board = await gm.press(card, next_round)
    assert "Hans 4 rounds left" in board and undo in board.buttons
    assert (await gm.press(board, act)).private
    assert "Hans: +1 Insanity Point" in await gm.press(board, end)


@pytest.mark.parametrize(("column", "rules"), [(1, SecondEveryday), (2, FourthEveryday)])
def test_the_basic_skills_are_each_editions(column, rules):
    rows = table_under("Characteristic", "everyday-tests.md")
    listed = {skill: row[0] for row in rows for skill in row[column].split(", ") if skill}
    assert {skill: stat for skill, stat in listed.items() if skill not in SCORES} == rules.basic


@pytest.mark.parametrize(("key", "rules"), [("2e", SecondEveryday), ("4e", FourthEveryday)])
def test_the_opposing_skills_are_each_editions(key, rules):
    rows = table_under("Rules | A test of", "everyday-tests.md")
    listed = {skill: other for edition, some, other in rows if edition == key for skill in some.split(", ")}
    assert listed == {skill: str(full_name(other)) for skill, other in rules.opposed_by.items()}


def test_every_setting_and_export_key_is_described():
    assert {row[0].strip("`") for row in table_under("Setting", "campaign.md")} == set(
        Settings.__struct_fields__
    )
    keys = {key for row in table_under("Key", "files.md") for key in re.findall(r"\w+", row[0])}
    assert keys == set(Export.__struct_fields__) - {"older_history_of"}
