"""`/test` for any skill, under every rule set."""

import pytest

from tests.steps import SPEND, carried_over


async def rolled(game, *faces, by="anna", **options):
    game.dice.load(*faces)
    return await getattr(game, by)("test", **options)


@pytest.mark.parametrize(
    ("broken", "options", "faces", "shown"),
    [
        (
            0,
            {"stat": "Perception", "modifier": 20},
            [37],
            ["passed", "+3 SL", "37 against 60", "+20 Average"],
        ),
        (2, {"stat": "Perception"}, [37], ["failed", "−1 SL", "37 against 20", "−20 Broken"]),
        (2, {"stat": "Athletics"}, [37], ["passed", "+1 SL", "37 against 45"]),
        (2, {"stat": "stealth"}, [35], ["passed", "+0 SL", "35 against 35"]),
        (0, {"stat": "Gossip"}, [55], ["failed", "−3 SL", "55 against 28", "Fellowship 28", "a double"]),
        (0, {"stat": "WS", "versus": "30"}, [21, 48], ["wins", "by 3 SL", "+2 SL", "−1 SL", "48 against 30"]),
        (0, {"stat": "perc"}, [41], ["failed the Perception test", "−0 SL"]),
        (0, {"stat": "int"}, [5], ["passed the Intelligence test"]),
        (1, {"stat": "55"}, [50], ["failed the test", "50 against 45", "−10 Broken"]),
        (0, {"stat": "Melee"}, [22], ["Critical"]),
        (0, {"stat": "ws"}, [100], ["Fumble"]),
        (0, {"stat": "WS", "versus": "44"}, [21, 25], ["draws"]),
        (0, {"stat": "WS", "versus": "40"}, [21, 25], ["wins", "the higher skill"]),
    ],
)
async def test_the_worked_examples(anke, broken, options, faces, shown):
    if broken:
        await anke.gm("effect set", who="Anke", effect="Broken", stacks=broken)
    card = await rolled(anke, *faces, **options)
    assert all(words in card.public for words in shown), card
    (embed,) = card.messages[0].embeds
    assert not embed.title and len(embed.description.splitlines()) <= 3


async def test_an_ordinary_roll_opens_no_scene(anke):
    await rolled(anke, 12, stat="perc")
    assert not (await anke.state()).here.id


@pytest.mark.parametrize(
    ("rules", "stat", "face", "shown"),
    [
        ("2e", "Gossip", 20, ["failed", "20 against 14", "half of Fellowship"]),
        ("2e", "Athletics", 21, ["passed", "2 degrees"]),
        ("chart", "Athletics", 21, ["passed", "by 24"]),
        ("1e", "Athletics", 50, ["failed", "by 5"]),
    ],
)
async def test_under_the_other_rules(anke, rules, stat, face, shown):
    await anke.gm("campaign settings", rules=rules)
    card = await rolled(anke, face, stat=stat)
    assert all(words in card.public for words in shown), card


async def test_the_charts_penalties_reach_a_skill_and_are_named(anke):
    await anke.gm("campaign settings", rules="chart")
    await anke.gm("effect set", who="Anke", effect="Afraid", rounds=2)
    assert "37 against 35 · Athletics 45, −10 Afraid" in await rolled(anke, 37, stat="Athletics")


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ("4e", {"stat": "Basketry"}, "skills:Basketry 35"),
        ("4e", {"stat": "Pick Lock"}, "does not have the skill Pick Lock"),
        ("4e", {"stat": "Percepshun"}, "Did you mean Perception"),
        ("4e", {"stat": "900"}, "from 0 to 200, not 900"),
        ("4e", {"stat": "WS", "versus": "900"}, "not 900"),
        ("4e", {"stat": "WS", "versus": "Anke"}, "both sides"),
        ("4e", {"stat": "WS", "versus": "Nobody"}, "No character is called"),
        ("4e", {"stat": "WS", "who": "Otto"}, "not your character"),
        ("4e", {"stat": "WS", "hidden": True}, "secret test"),
        ("4e", {"stat": "WS", "roll": 5}, "Only a GM can type a roll"),
        ("2e", {"stat": "Heal"}, "skills:Heal 35"),
        ("chart", {"stat": "Gossip"}, "skills:Gossip 35"),
        ("1e", {"stat": "Gossip"}, "skills:Gossip 35"),
    ],
)
async def test_bad_input_is_refused_by_its_cause(anke, rules, options, cause):
    await anke.gm("campaign settings", rules=rules)
    await anke.refuses(anke.anna, "test", cause, **options)


async def test_skills_are_edited_by_name_and_rise_with_their_characteristic(anke):
    await anke.refuses(anke.anna, "character edit", "not 900", character="Anke", skills="Dodge 900")
    await anke.refuses(anke.anna, "character edit", "has none", character="Anke", skills="Dodge")
    await anke.anna("character edit", character="Anke", skills="melee (basic) 52, Perception 0")
    card = await anke.anna("character edit", character="Anke", wp=41, profile="Ag 40")
    assert "WP 36 → 41" in card and "Cool 46 → 51 along with Will Power" in card
    assert await anke.has("cl", "skills", name="Anke") == (51, {"Athletics": 50, "Melee (Basic)": 52})
    assert "Melee (Basic) test" in await rolled(anke, 12, stat="melee")
    assert (await (await carried_over(anke)).gm.export())["characters"][0]["skills"]["Athletics"] == 50
    await anke.gm("campaign settings", rules="2e")
    await anke.gm("character edit", character="Anke", profile="Ag 50")
    await anke.gm("campaign settings", rules="4e")
    assert await anke.has("cl", "skills", name="Anke") == (51, {"Athletics": 50, "Melee (Basic)": 52})


async def test_a_pasted_block_gives_an_npc_its_skills_and_traits(anke):
    block = (
        "Thug M WS BS S T I Ag Dex Int WP Fel W 4 41 30 35 36 38 39 30 29 34 28 13 "
        "Skills: Cool 54, Dodge 44 Talents: Strike Mighty Blow Traits: Frenzy, Weapon +7"
    )
    card = await anke.gm("npc add", name="Bruiser", profile=block)
    assert "Ignored" in card and "Strike Mighty Blow" in card
    (npc,) = (await anke.gm.export())["npcs"]
    assert (npc["name"], npc["cl"], npc["skills"], npc["traits"]) == (
        "Bruiser",
        54,
        {"Dodge": 44},
        ["frenzy"],
    )


async def test_suggestions_lead_with_the_characters_own_skills_at_todays_totals(anke):
    await anke.gm("effect set", who="Anke", effect="Broken", stacks=2)
    offered = await anke.anna.complete("test", "stat")
    assert list(offered.values())[:2] == ["Athletics 45", "Perception 20"]
    assert next(iter(await anke.anna.complete("test", "stat", "ws"))) == "WS"


async def test_an_opponent_tests_the_usual_skill_or_the_one_named(anke):
    await anke.gm("npc add", name="Old Thug", cl=35, profile="WS 30 I 20", skills="Dodge 50")
    assert "Old Thug: +1 SL · Rolled 25 against 35" in await rolled(
        anke, 12, 25, stat="Charm", versus="Old Thug"
    )
    card = await rolled(anke, 40, 25, stat="WS", versus="old thug dodge")
    assert "loses" in card and "by 3 SL" in card and "25 against 50" in card
    anke.dice.load(2)
    assert "wins" in await anke.anna("fortune spend") and anke.dice.thrown == [100]
    assert "25 against 50" in card.now() and "Rolled 40" not in card.now()


async def test_a_called_test_waits_on_one_card(anke):
    await anke.gm("campaign settings", rolls="table")
    card = await anke.gm("test", stat="Perception", modifier=20)
    assert (
        "Anke has a roll to make: Perception 60" in card and "Otto has a roll to make: Perception 45" in card
    )
    other = await carried_over(anke)
    assert len((await other.gm.export())["characters"][0]["waiting"]) == 1
    anke.dice.load(37)
    assert (await anke.anna.press(card, "Roll")).edited
    await anke.ben("test", stat="perc", roll=70)
    assert (
        "37 against 60" in card.now() and "70 against 45" in card.now() and "Roll" not in card.now().buttons
    )


async def test_a_secret_test_leaves_the_players_nothing(anke):
    await anke.gm("fear", source="zombie")
    board, before = await anke.gm("round"), (await anke.anna("history")).text
    seen = board.now().text
    card = await rolled(anke, 97, by="gm", stat="Perception", who="Anke", hidden=True)
    assert card.private and "97 against" in card and "97 against" in await anke.gm("history")
    assert (await anke.anna("history")).text == before and board.now().text == seen
    undone = await anke.gm("undo")  # the board's button is as it was, since an edit would betray the test
    assert undone.private and "Perception" in undone and "Perception" not in board.now()
    assert (await anke.anna("history")).text == before


async def test_fortune_takes_the_latest_failed_test_and_names_it(anke):
    anke.dice.load(90, 90)
    fear = await anke.gm("fear", source="zombie")
    failed = await rolled(anke, 77, stat="perc")
    assert "Afraid: −1 SL if this is against Zombie" in failed
    await rolled(anke, 3, stat="Athletics")
    anke.dice.load(11)
    assert "passed the Perception test" in await anke.anna("fortune spend")
    assert "Rolled 11" in failed.now() and "Rolled 90" in fear.now()
    anke.dice.load(2)
    assert "Unafraid" in await anke.anna("fortune spend")
    assert await anke.has("fortune_points", name="Anke") == 1


async def test_between_scenes_a_later_pass_does_not_close_a_failure(anke):
    failed = await rolled(anke, 77, stat="perc")
    await rolled(anke, 3, stat="Athletics")
    anke.dice.load(11)
    await anke.anna.press(await anke.anna.press(failed.now(), SPEND), "Fortune: reroll")
    assert "passed the Perception test" in failed.now()


async def test_fortune_asks_first_after_a_plain_roll(anke):
    await anke.gm("effect set", who="Anke", effect="Fatigued")
    await rolled(anke, 77, stat="perc")
    assert "leaves out Anke's penalties" in await anke.anna("roll", dice="d100 vs 45")
    assert "leaves out" not in await anke.ben("roll", dice="d100 vs 45")
    asked = await anke.anna("fortune spend")
    assert asked.private and "Perception" in asked and await anke.has("fortune_points", name="Anke") == 3
    await anke.anna.press(asked, "Something else")
    assert await anke.has("fortune_points", name="Anke") == 2


async def test_reroll_takes_an_everyday_test_only_where_there_is_no_other(anke):
    await rolled(anke, 77, stat="perc")
    assert "12 against 40" in await anke.gm("reroll", who="Anke", roll=12)
    await anke.gm("fear", source="zombie", who="Anke", roll=90)
    await rolled(anke, 77, stat="perc")
    assert "Zombie" in await anke.gm("reroll", who="Anke", roll=12)


async def test_everyday_rolls_stay_off_the_board_and_out_of_the_fights_undo(anke, monkeypatch):
    monkeypatch.setattr("bot.rules.base.limits.UNDO", 3)
    await anke.gm("fear", source="zombie")
    board = await anke.gm("round")
    for _ in range(5):
        await rolled(anke, 12, stat="perc")
    assert "Perception" not in board.now()
    for _ in range(3):
        undone = await anke.gm("undo")
        assert "Anke passed the Perception test" in undone and "Only this roll" in undone
    assert "Undone: /round" in await anke.gm("undo") and "Undone: /fear" in await anke.gm("undo")


async def test_an_npc_is_edited_and_rolled_for_by_its_player(anke):
    await anke.gm("npc add", name="Pony", wp=25, profile="Ag 30", size="small", follower=True)
    await anke.refuses(anke.anna, "test", "not your character", stat="Athletics", who="Pony")
    await anke.refuses(anke.gm, "npc edit", "changes nothing", name="Pony", wp=25)
    await anke.gm("npc edit", name="Pony", player=anke.anna.actor, skills="Athletics 55", rename="Nag")
    assert "12 against 55" in await rolled(anke, 12, stat="Athletics", who="Nag")
    assert "Nag" not in await rolled(anke, 12, stat="Athletics")
    await anke.gm("campaign settings", rolls="button")
    card = await anke.gm("fear", source="ghoul")
    assert "Nag: Waiting to roll" in card and "its size frightens only those who are smaller" in card
    assert (await (await carried_over(anke)).gm.export())["npcs"][0]["members"][0]["waiting"]
    assert "Nag: Waiting" not in await anke.anna.press(card, "Roll")


async def test_a_mob_is_edited_whole_or_in_part_and_a_comma_is_no_obstacle(anke):
    await anke.gm("npc add", name="Guards", count=3, cl=30)
    await anke.gm("npc edit", name="Guards 2", cl=50)
    await anke.refuses(anke.gm, "npc edit", "as a whole", name="Guards 2", rename="Boss")
    await anke.gm("npc edit", name="Guards", rename="Tom, Dick")
    members = (await anke.state()).npcs
    assert [(c.name, c.profile["CL"]) for c in members] == [
        ("Tom, Dick 1", 30),
        ("Tom, Dick 2", 50),
        ("Tom, Dick 3", 30),
    ]
    await anke.gm("npc remove", name="Tom, Dick")
    assert not (await anke.state()).npcs


async def test_a_called_opposed_test_names_the_other_side(anke):
    await anke.gm("campaign settings", rolls="button")
    assert "Perception 40, opposed by Otto" in await anke.gm(
        "test", stat="perc", who="Anke", versus="Otto WP"
    )
