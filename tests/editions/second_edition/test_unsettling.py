"""2nd edition's Unsettling. Hans has WP 35, WS 41 and BS 32."""

from tests.every_command import HANS


async def test_a_failure_costs_weapon_skill_until_a_pass(second):
    card = await second.gm("fear", source="chaos warrior", roll=36)
    assert "Chaos Warrior · Unsettling" in card and "−10 Weapon Skill and Ballistic Skill" in card
    await second.gm("fear", source="necromancer", roll=99)
    assert "against 31 · Weapon Skill 41, −10 Unsettled" in await second.anna("test", stat="WS")
    assert "against 22 · Ballistic Skill 32, −10 Unsettled" in await second.anna("test", stat="BS")
    await second.gm("campaign import", file=await (await second.gm("campaign export")).file())
    second.dice.load(35, 36)
    await second.gm("round")
    assert await second.standing() == ("Unsettled", None, 0)
    second.dice.load(35)
    await second.gm("round")
    assert await second.standing() == (None, None, 0)
    assert "against 41" in await second.anna("test", stat="WS")


async def test_it_ends_out_of_sight_and_lies_under_worse_states(second):
    await second.gm("creature add", name="Slayer", causes="unsettling")
    assert "Out of sight" in (await second.gm("fear", source="slayer", roll=99)).buttons
    await second.gm("fear", source="ghoul", roll=99)
    board = await second.anna("status")
    assert "Hans: Frightened" in board and "still Unsettled" in board and "Cornered" not in board.buttons
    assert "out of sight of Slayer" in await second.gm("source out-of-sight", **HANS)
    assert "still Unsettled" not in await second.anna("status")
    assert "Hans: Terrified" in await second.gm("terror", source="slayer", roll=99)


async def test_traits_odds_and_files(second):
    table = b"name,causes,traits\nSlayer,Unsettling,\nHag,,Unsettling\nCrone,,Unsettling; Frightening\n"
    await second.gm("creature import", file=("beasts.csv", table))
    listed = {creature["name"]: creature["causes"] for creature in (await second.gm.export())["creatures"]}
    assert listed == {"Slayer": "unsettling", "Hag": "unsettling", "Crone": "fear"}
    await second.gm("character edit", character="Hans", traits="stout-hearted")
    odds = await second.gm("odds", source="hag")
    assert "65% Unsettled" in odds and "flees or freezes: 0%" in odds
    await second.gm("character edit", character="Hans", traits="fearless")
    assert "needs no test" in await second.gm("fear", source="hag")
