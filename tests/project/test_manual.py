"""The manual, against the product."""

import re
from pathlib import Path

from discord import app_commands

from bot.files.importing import party
from bot.rules.chart import file as chart_file
from tests import every_command as every

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
WHO = {every.EVERYONE: "anyone", every.OWNER: "player", every.GM: "GM", every.ADMIN: "admin"}


def page(name):
    return PAGES[ROOT / "docs" / name]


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


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            target = (path.parent / file).resolve()
            assert target.exists(), (path, file)
            if anchor:
                headings = re.findall(r"^#+ (.+)", PAGES[target], re.M)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (path, anchor)
