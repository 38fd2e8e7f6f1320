"""NPCs and mobs, under every rule set."""

import json
import re

from bot.rules.base import limits
from bot.rules.interface.registry import rules_of
from bot.rules.model.insanity_state import InsanityPoints

WATCH = {"name": "Watchmen", "count": 12, "cl": 30, "wp": 30}
DOG = {"name": "Dog", "cl": 20, "wp": 20, "follower": True}


async def rout(game):
    """Seven of the watch hold, and five run."""
    await game.gm("npc add", **WATCH)
    if game.rules == "chart":
        await game.gm(
            "effect set", who=",".join(f"Watchmen {n}" for n in range(8, 13)), effect="Minor Terror"
        )
        game.dice.load(*[1] * 7, *[100, 2] * 5)
        return await game.gm("fear", source="Shadow", rating=30, who="watch")
    game.dice.load(*[1] * 7, *[90] * 5)
    return await game.gm("terror", source="dragon", who="watch")


async def who_faced(game):
    return {c.name for c in (await game.state()).characters.values() if c.encounters or c.waiting}


async def test_a_mob_rolls_one_by_one_takes_one_line_and_keeps_no_points(each_edition):
    card = await rout(each_edition)
    (line,) = (line for line in card.text.splitlines() if "Watchmen" in line)
    expected = {
        "chart": "7 hold, 5 run (Minor Terror)",
        "2e": "7 hold, 5 run (Terrified)",
        "4e": "7 fight at a penalty (Afraid), 5 run (Broken)",
    }
    assert f"12 Watchmen: {expected[each_edition.rules]}" in line and "Insanity" not in card
    history = await each_edition.anna("history", character="Watchmen")
    assert len(re.findall("Rolled 1 ", history.text)) == 7 and "Watchmen 12" in history
    assert "Insanity Point" not in history
    state = await each_edition.state()
    assert {
        (c.of(InsanityPoints).points, c.of(InsanityPoints).lifetime, c.of(InsanityPoints).due)
        for c in state.npcs
    } == {(0, 0, False)}
    sheet = await each_edition.anna("status", character="watchmen")
    assert "Numbers 8, 9, 10, 11, 12" in sheet and "leaves when the scene ends" in sheet

    each_edition.dice.load(*[1] * 99)
    board = await each_edition.gm("round", count=5)
    assert "12 Watchmen: " in board and " run" not in board.text.split("12 Watchmen: ")[1].splitlines()[0]
    assert "5 run" in await each_edition.gm("undo")
    assert await each_edition.state() == state


async def test_who_tests_and_who_leaves(each_edition):
    await each_edition.gm("campaign settings", rolls="button")
    assert "test only when who names them" in await each_edition.gm("npc add", **WATCH | {"count": 2})
    assert "test with the party" in await each_edition.gm("npc add", **DOG)
    watch = {"Watchmen 1", "Watchmen 2"}
    for who, meant in (
        ({}, {"Hans", "Dog"}),
        ({"who": "party"}, {"Hans", "Dog"}),
        ({"who": "npcs"}, {"Dog", *watch}),
        ({"who": "Everyone"}, {"Hans", "Dog", *watch}),
        ({"who": "Watchmen 2, Hans"}, {"Hans", "Watchmen 2"}),
    ):
        await each_edition.gm("fear", source="dragon", **who)
        assert await who_faced(each_edition) == meant
        assert not any(npc.waiting for npc in (await each_edition.state()).npcs)
        await each_edition.gm("undo")
    assert (await each_edition.anna("fear", source="dragon", who="Watchmen")).refused(
        "Watchmen is not your character"
    )
    await each_edition.gm("fear", source="dragon", who="everyone")
    before, summary = await each_edition.state(), await each_edition.gm("scene end")
    assert "2 Watchmen leave" in summary and "Watchmen 1" not in summary
    assert [c.name for c in (await each_edition.state()).characters.values()] == ["Hans", "Dog"]
    await each_edition.gm("undo")
    assert await each_edition.state() == before
    assert "Watchmen 2 leaves" in await each_edition.gm("npc remove", name="watchmen 2")
    assert (await each_edition.gm("npc remove", name="Hans")).refused("No NPC is called “Hans”")
    await each_edition.gm("npc remove", name="Watch, Dog")
    assert not (await each_edition.state()).npcs


async def test_npcs_stay_out_of_what_means_player_characters(each_edition):
    await each_edition.gm("npc add", **DOG)
    await each_edition.gm("npc add", **WATCH)
    roster = await each_edition.ben("character list")
    for shown in (roster, await each_edition.gm("insanity")):
        assert "Hans" in shown and "Dog" not in shown and "Watchmen" not in shown
    assert b"Dog" not in (await roster.file())[1] and "That's me" not in roster.buttons
    for command, options in (
        ("insanity", {"character": "Dog"}),
        ("fate set", {"who": "npcs", "points": 1}),
        ("disorder add", {"who": "Dog", "name": "Rabies"}),
        ("corruption", {"who": "Dog", "exposure": "major"})
        if each_edition.rules == "4e"
        else ("ip add", {"who": "Dog", "points": "1", "test": True}),
    ):
        assert (await each_edition.gm(command, **options)).refused("NPCs keep no")
    await each_edition.gm("fate set", who="everyone", points=2)
    assert [c.name for c in (await each_edition.state()).characters.values() if c.fate] == ["Hans"]
    for command in ("character edit", "character remove"):
        assert (await each_edition.gm(command, character="Dog")).refused("/npc remove")
    for command, options in (
        ("character add", {"name": "watchmen", "cl": 30}),
        ("character edit", {"character": "Hans", "name": "Watchmen 3"}),
        ("character import", {"file": ("party.csv", b"name,cl\nDog,30\n")}),
        ("npc add", {"name": "Hans", "cl": 30}),
        ("npc add", WATCH),
    ):
        assert (await each_edition.gm(command, **options)).refused("is taken")
    assert (await each_edition.gm("npc add", name="Everyone", cl=30)).refused("has a meaning")
    assert (await each_edition.gm("npc add", name="Cat")).refused("needs a CL or a WP")
    assert list(await each_edition.gm.complete("fear", "who")) == [
        "party",
        "npcs",
        "everyone",
        "Hans",
        "Dog",
        "Watchmen",
    ]
    assert "Watchmen 11" in await each_edition.gm.complete("npc remove", "name", "Watchmen 1")
    assert list(await each_edition.gm.complete("insanity", "character")) == ["Hans"]


async def test_npcs_alone_make_no_party(table):
    await table.gm("npc add", **WATCH)
    assert "Join" in (await table.gm("fear", source="troll")).buttons
    assert "12 Watchmen: " in await table.gm("fear", source="troll", who="npcs")
    await table.gm("undo")
    assert "12 Watchmen leave" in await table.gm("scene end")


async def test_a_character_called_everyone_is_still_found(game):
    await game.gm("character add", name="Everyone", cl=30)
    await game.gm("fear", source="troll", who="everyone")
    assert await who_faced(game) == {"Everyone"}


async def test_what_a_mob_does_alike_is_said_once(second):
    second.rules = "2e"
    card = await rout(second)
    second.dice.load(1, 2, 11, 21, *range(50, 98, 6))
    tested = await second.gm("test", stat="WP", who="Watchmen")
    assert (
        "Each of 4 Watchmen passed the Will Power test\nEach of 8 Watchmen failed the Will Power test\n"
        in tested
    )
    asked = await second.gm.press(card, "Cornered")
    assert list(asked.buttons) == ["Watchmen"]
    done = await second.gm.press(asked, "Watchmen")
    assert "5 cower (Helpless)" in done and "is not Terrified" not in done
    await second.gm("effect clear", who="Watchmen")
    assert (await second.gm("effect clear", who="Watchmen")).text.count("under no effect") == 1


async def test_a_mob_gives_no_hidden_source_away(each_edition):
    await each_edition.gm("npc add", **WATCH)
    seen = [(await each_edition.gm("terror", source="dragon", who="npcs", hidden=True)).public]
    seen += [(await each_edition.gm("round")).public]
    for command in ("status", "history"):
        seen += [
            (await each_edition.anna(command, character=name)).text for name in ("Watchmen", "Watchmen 3")
        ]
    assert all("Watchmen" in text and "Dragon" not in text for text in seen)
    assert not re.search(r"Fear 2|of 2\b", "\n".join(seen)), "4e's rating"
    assert "Rolled" not in seen[0] and "Dragon" in await each_edition.gm("history", character="Watchmen")


async def test_a_mob_takes_passing_modifiers(second):
    await second.gm("npc add", **WATCH)
    given = await second.gm("modifier add", who="Watchmen", amount=20, reason="Speech")
    assert given.text.count("Speech") == 1 and "Each of 12 Watchmen" in given
    await second.gm("modifier add", who="Watchmen 1, Watchmen 2", immune=True, rounds=1, reason="Drunk")
    assert "Expect 5.00 of them" in await second.gm("odds", source="dragon", who="Watchmen")
    second.dice.load(*[50] * 7, *[51] * 3)
    assert "9 hold, 3 run" in await second.gm("fear", source="dragon", who="Watchmen")
    for shown in (await second.anna("status"), await second.anna("status", character="Watchmen")):
        assert "-# Speech, +20" in shown and "-# 2 Watchmen: Drunk, immune to fear, 1 round left" in shown
    export = await second.gm.export()
    manager = second.elsewhere().seat("manager", manage_guild=True)
    await manager("campaign import", file=("ours.json", json.dumps(export).encode()))
    assert "2 Watchmen: Drunk" in await manager("status")
    assert "Each of 2 Watchmen" in await second.gm("round")


async def test_a_house_chart_says_what_a_mob_does_by_its_keys(game):
    _, text = await (await game.gm("chart show")).file()
    text = text.replace(b"Must flee the scene, away from it.", b"Legs it.")
    await game.gm("chart import", file=("chart.toml", text))
    await game.gm("npc add", **WATCH)
    for number, effect in enumerate(["Shocked", "Afraid", "Major Fear", "Minor Terror", "Mind-numbing"], 1):
        await game.gm("effect set", who=f"Watchmen {number}", effect=effect, rounds=number)
    assert (
        "12 Watchmen: 1 fights at a penalty (Shocked), 1 cannot advance (Afraid), 1 backs away "
        "(Major Fear), 1 flees or freezes (Minor Terror), 1 freezes (Mind-numbing Terror), "
        "7 are not tested · up to 5 rounds left"
    ) in await game.anna("status")


async def test_a_mobs_history_turns_pages_and_a_long_wait_is_refused_whole(second):
    await second.gm("npc add", name="Rats", count=limits.MOB, wp=0)
    await second.gm("fear", source="dragon", who="Rats")
    await second.gm("test", stat="WP", who="Rats 200, Hans")
    newest = await second.anna("history", character="Rats")
    assert "Rats 200 failed" in newest and "Hans" not in newest
    assert (await second.anna.press(newest, "Older")).text.count("Rolled") == limits.MOB
    before = await second.state()
    assert (await second.gm("round", count=100)).refused("over 5,000 rolls")
    assert await second.state() == before


async def test_odds_take_a_mob_as_one(second):
    await second.gm("npc add", **WATCH)
    odds = await second.gm("odds", source="dragon", who="npcs")
    assert "12 Watchmen\n30% Unshaken\n70% Terrified\n> Expect 8.40 of them to flee or freeze" in odds
    assert "Insanity" not in odds and "Watchmen 1" not in odds


async def test_export_and_import(each_edition):
    await rout(each_edition)
    await each_edition.gm("npc add", traits="stout-hearted", **DOG)
    await each_edition.gm("npc remove", name="Watchmen 1")
    export = await each_edition.gm.export()
    assert [c["name"] for c in export["characters"]] == ["Hans"]
    listed = [(npc["name"], npc["count"], npc["follower"]) for npc in export["npcs"]]
    assert listed == [("Watchmen", 11, False), ("Dog", 1, True)]

    other = each_edition.elsewhere()
    manager = other.seat("manager", manage_guild=True)

    async def imported(**changes):
        return await manager("campaign import", file=("ours.json", json.dumps(export | changes).encode()))

    await imported()
    again = await manager.export()
    assert (again["npcs"], again["history"]) == (export["npcs"], export["history"])
    assert "5 run" in await manager("status")
    await imported(npcs=[{"name": "Rats", "count": 3, "wp": 10}])
    assert "3 Rats: " in await manager("fear", source="dragon", who="Rats")
    rats = {"name": "Rats", "wp": 10}
    for npcs, why in (
        ([rats | {"count": 201}], "count"),
        ([rats | {"name": f"Rats{n}", "count": 200} for n in range(4)], "the limit is 600"),
        ([rats | {"name": "Hans"}], "stands twice"),
        ([rats, rats], "stands twice"),
        ([rats | {"id": export["characters"][0]["id"]}], "stands twice"),
        ([rats | {"members": [{}, {}]}], "more members"),
        ([rats | {"members": [{"insanity_points": 1}]}], "NPCs keep no"),
        ([rats | {"members": [{"away": True}]}], "ever away"),
    ):
        assert (await imported(npcs=npcs)).refused(why)
    await imported(npcs=[rats | {"members": [{"player": "77"}]}])
    assert (await manager.export())["npcs"][0]["members"][0]["player"] == "77"


async def test_six_characters_and_three_full_mobs_stay_one_message(each_edition):
    rows = "".join(f"Adventurer von Altdorf {n},{20 + n},{20 + n},30\n" for n in range(5))
    await each_edition.gm("character import", file=("party.csv", f"name,cl,wp,t\n{rows}".encode()))
    for name in ("Watchmen", "Pilgrims", "Stevedores"):
        await each_edition.gm("npc add", name=name, count=limits.MOB, cl=30, wp=30)
    assert (await each_edition.gm("npc add", **DOG)).refused("601 NPCs, and the limit is 600")
    for command, options in (
        ("terror", {"source": "dragon", "who": "everyone"}),
        ("fear", {"source": "dragon", "who": "everyone", "another": True}),
        ("round", {}),
    ):
        shown = await each_edition.gm(command, **options)
        assert len([m for m in shown.messages if not m.ephemeral]) == 1 and "200 Stevedores: " in shown
    state = await each_edition.state()
    gripped = sum(bool(rules_of(state).condition(c)) for c in state.npcs if c.npc.name == "Pilgrims")
    line = shown.text.split("200 Pilgrims: ")[1].splitlines()[0].split(" · ")[0]
    numbers = re.findall(r"(\d+) (\w+)", re.sub(r"\(.*?\)", "", line))
    assert sum(int(n) for n, _ in numbers) == 200
    assert sum(int(n) for n, verb in numbers if not verb.startswith("hold")) == gripped > 0
    assert "Otto joins" in await each_edition.gm("character add", name="Otto", cl=30)
    assert len((await each_edition.gm("scene end")).messages) == 1
