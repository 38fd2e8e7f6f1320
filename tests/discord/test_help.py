"""`/help`, for each reader under each rule set."""

import re

from bot.rules.interface.registry import RULE_SETS
from tests.every_command import COMMANDS, EVERYONE, OWNER


def tonight(card):
    return re.findall(r"^\d\. .*", card.text.partition("\nLater\n")[0], re.M)


def commands_on(card):
    lines = re.findall(r"`/([^`]+)`", card.raw)
    return {max((name for name in COMMANDS if f"{line} ".startswith(f"{name} ")), key=len) for line in lines}


async def test_five_things_come_first_and_a_player_is_shown_only_what_they_may_use(game):
    await game.gm("campaign settings", rules="2e")
    for rules in RULE_SETS:
        await game.gm("campaign settings", rules=rules)
        gm, player = await game.gm("help"), await game.anna("help")
        assert gm.private and len(tonight(gm)) == len(tonight(player)) == 5
        assert {"fear", "round", "undo", "scene end"} <= commands_on(gm)
        assert all(COMMANDS[name][0] in (EVERYONE, OWNER) for name in commands_on(player))
        assert ("chart import" in commands_on(gm)) == (rules == "chart")
        assert rules != "2e" or "approach" not in commands_on(gm) | commands_on(player)


async def test_it_starts_from_where_the_reader_stands(table):
    assert "/fear dragon starts it all" in tonight(await table.anna("help"))[0]
    await table.anna("character add", name="Hans", cl=42)
    assert "for players" in await table.anna("help") and "/campaign claim" in await table.gm("help")
    await table.gm("campaign claim")
    assert "/character add" in tonight(await table.ben("help"))[0]
    await table.gm("character add", name="Greta", cl=30)
    assert "That's me" in tonight(await table.ben("help"))[0]
    await table.gm("campaign settings", joining="gm", rolls="table")
    first, second, *_ = tonight(await table.ben("help"))
    assert "Ask the GM" in first and "Enter my d100" in second


async def test_a_gms_command_says_so_first(table):
    commands = {c.qualified_name: c.description for c in table.env.bot.tree.walk_commands()}
    for name, (allowed, _) in COMMANDS.items():
        for_the_gm = "player" not in allowed and name != "campaign claim"
        assert commands[name].startswith("GM: ") == for_the_gm, name
