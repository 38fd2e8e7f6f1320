"""Everyday tests where they meet labels, other editions' names, called tests, points and rerolls."""

import pytest

from bot import languages
from tests.steps import carried_over


async def rolled(game, *faces, by="anna", **options):
    game.dice.load(*faces)
    return await getattr(game, by)("test", **options)


@pytest.mark.parametrize(
    ("rules", "language"), [("chart", "en"), ("2e", "pl"), *(("4e", code) for code in languages.codes())]
)
async def test_a_suggestions_label_tests_the_same_as_its_value(anke, rules, language):
    await anke.gm("character edit", character="Anke", profile="Ld 33 T 30", skills="Climb 50, Lore (Law) 41")
    await anke.gm("campaign settings", rules=rules, language=language)
    offered = await anke.anna.complete("test", "stat")
    assert len(offered) > 10
    for value, label in offered.items():
        by_label = await rolled(anke, 1, stat=label)
        assert not by_label.private and by_label.text == (await rolled(anke, 1, stat=value)).text, label


async def test_a_label_may_end_below_zero_but_a_modifier_is_not_taken_for_one(anke):
    await anke.gm("effect set", who="Anke", effect="Broken", stacks=5)
    assert (await anke.anna.complete("test", "stat", "perc"))["Perception"] == "Perception −10"
    assert "50 against −10" in await rolled(anke, 50, stat="Perception −10")
    refusal = await anke.anna("test", stat="Perception +20")
    assert refusal.refused("Did you mean Perception") and "Add it" not in refusal


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ("chart", "Leadership test · by 32"),
        ("1e", "Leadership test · by 32"),
        ("2e", "Command test · 1 degree"),
        ("4e", "1 against 28 · Fellowship 28"),
    ],
)
async def test_leadership_is_a_score_or_a_skill_as_the_edition_has_it(anke, rules, shown):
    await anke.gm("character edit", character="Anke", profile="Ld 33")
    await anke.gm("campaign settings", rules=rules)
    assert shown in await rolled(anke, 1, stat="Leadership")


async def test_a_skill_is_one_skill_in_any_case_and_under_either_editions_name(anke):
    await anke.anna("character edit", character="Anke", skills="Basket Weaving 30, Dodge Blow 40")
    await anke.anna("character edit", character="Anke", skills="basket weaving 35, Dodge 48, Athletics 0")
    await anke.anna("character edit", character="Anke", profile="Ag 37")
    assert await anke.has("skills", name="Anke") == {"Basket Weaving": 35, "Dodge Blow": 50, "Perception": 40}
    assert "Dodge test · +4 SL\n-# Rolled 12 against 50" in await rolled(anke, 12, stat="dodge")


async def test_an_import_that_gives_a_score_and_its_skill_raises_only_the_others(anke):
    table = b'name,ag,wp,skills\nAnke,45,46,"athletics 47, Dodge 50"\n'
    await anke.gm("character import", file=("party.csv", table))
    skills = {"Athletics": 47, "Dodge": 50, "Perception": 40}
    assert await anke.has("cl", "skills", name="Anke") == (56, skills)


async def test_a_players_modifier_is_never_silently_lost_to_a_called_test(anke):
    await anke.gm("campaign settings", rolls="button")
    await anke.gm("test", stat="Perception", who="Anke", modifier=-20)
    await anke.refuses(anke.anna, "test", "called for that test at −20", stat="perc", modifier=20)
    assert "37 against 20" in await rolled(anke, 37, stat="perc", modifier=-20)
    await anke.gm("test", stat="Perception", who="Anke")
    assert "37 against 60" in await rolled(anke, 37, stat="perc", modifier=20)
    assert not (await anke.character("Anke")).waiting


async def test_a_success_level_from_fortune_turns_a_draw_into_a_win(anke):
    card = await rolled(anke, 21, 25, stat="WS", versus="44")
    await anke.anna("fortune spend", use="sl")
    assert "wins the Weapon Skill test against the other side · by 1 SL" in card.now()


@pytest.mark.parametrize("waits", [False, True])
async def test_resilience_wins_an_opposed_test_by_at_least_one_level(anke, waits):
    await anke.gm("character edit", character="Anke", resilience=1)
    await anke.gm("campaign settings", rolls="button" if waits else "bot")
    await rolled(anke, *[41, 5][waits:], by="gm", stat="WS", who="Anke", versus="64")
    card = await anke.anna("resolve spend", who="Anke", use="will-not-fail")
    assert "wins" in card and "by 1 SL · Resilience" in card and "+6 SL · Rolled 5 against 64" in card
    assert "by 1 SL · Resilience" in await (await carried_over(anke)).gm("history")
    assert "loses" in await anke.gm("reroll", who="Anke", roll=30)


async def test_each_side_of_a_plain_opposed_test_shows_whether_it_passed(anke):
    await anke.gm("campaign settings", rules="1e")
    card = await rolled(anke, 37, 98, stat="Perception", versus="30")
    assert "+3 · Rolled 37 against 40 · the other side: −68 · Rolled 98 against 30" in card


async def test_a_test_that_has_frightened_others_is_not_rerolled_from_under_them(anke):
    await anke.gm("npc add", name="Thugs", count=9, cl=30)
    card = await rolled(anke, 12, 35, stat="Intimidate", versus="Thugs")
    await anke.anna.press(card, "Frighten")
    await anke.refuses(anke.gm, "reroll", "has affected others", who="Anke", roll=95)
    await anke.gm("undo")
    assert "loses" in await anke.gm("reroll", who="Anke", roll=95)
    assert (await anke.anna.press(card, "Frighten")).refused("used up")


async def test_a_success_level_from_fortune_rallies_one_more(anke):
    await anke.gm("npc add", name="Guards", count=5, cl=30, follower=True)
    await anke.gm("fear", source="zombie", who="Anke", roll=1)
    card = await rolled(anke, 12, stat="Leadership")
    await anke.anna.press(await anke.anna.press(card, "Rally"), "Guards")
    lucky = await anke.anna("fortune spend", use="sl")
    assert "Pick 1." in await anke.anna.press(lucky, "Rally")


@pytest.mark.parametrize("rules", ["chart", "1e", "2e", "4e"])
async def test_the_card_has_four_lines_at_most_whatever_is_due(anke, rules):
    await anke.gm("campaign settings", rules=rules)
    await anke.gm(
        "corruption" if rules == "4e" else "ip add", who="Anke", points=20 if rules == "4e" else "7"
    )
    await anke.gm("fear", source="dragon", who="Anke", roll=90)
    card = await rolled(anke, 22, 33, stat="WS", versus="40", modifier=10)
    ((embed,),) = (message.embeds for message in card.messages)
    assert not (embed.title or embed.fields) and len(embed.description.splitlines()) <= 3


@pytest.mark.parametrize("way", ["board", "panel", "ping"])
async def test_the_table_sees_a_called_test_rolled_from_anywhere(anke, way):
    await anke.gm("fear", source="troll", who="Otto", roll=1)
    await anke.gm("round")
    await anke.gm("campaign settings", rolls="button", pings=True)
    if way == "ping":
        await anke.gm("effect set", who="Otto", effect="Broken")
        pressed = await anke.gm.press(await anke.gm("status"), "Next round")
        await anke.gm("test", stat="Perception", who="Anke")
    else:
        await anke.gm("test", stat="Perception", who="Anke")
        pressed = await anke.gm("status")
    if way == "panel":
        pressed = await anke.anna.panel(pressed)
    anke.dice.load(17)
    rolled = await anke.anna.press(pressed.now(), "Roll")
    assert "17 against 40" in rolled.public


async def test_a_source_of_fear_cannot_oppose_a_test(anke):
    await anke.gm("fear", source="troll", who="Anke", roll=1)
    await anke.refuses(anke.anna, "test", "has no scores to test", stat="WS", versus="Troll")


@pytest.mark.parametrize(("toughness", "target"), [(30, 10), (4, 100)])
async def test_toughness_says_which_scale_a_strength_of_ten_is_on(second, toughness, target):
    await second.gm("character edit", character="Hans", profile=f"S 10 T {toughness}")
    await second.gm("campaign settings", rules="chart")
    assert f"50 against {target} " in f"{(await rolled(second, 50, stat='S')).text} ".replace("\n", " ")


async def test_a_dropped_test_is_named(anke):
    await anke.gm("campaign settings", rolls="button")
    await anke.gm("fear", source="troll", who="Otto", roll=1)
    await anke.gm("test", stat="Perception", who="Anke")
    await anke.gm("fate spend", who="Anke", reason="death")
    assert "no longer has a roll to make: Perception" in await anke.gm("history")
