"""No command, card, autocomplete, error or file shows a player a hidden source's name, rating or dice."""

import json
import re

import pytest

from tests.every_command import COMMANDS, options_for

# The rating, the d100 and the sum. Long ids and timestamps cannot match.
SECRET = re.compile(
    r"(?i)xyzzy|plugh|(?<![0-9A-Za-z#])(137|83|178)(?![0-9A-Za-z])|rolled at the table|\bvs WP|\(D\d|D\d+: "
)


async def hide(game, rules):
    await game.gm("creature add", name="Xyzzy Plugh", rating=137, causes="terror")
    await game.gm("campaign settings", rules=rules, rolls="button")
    return await game.gm("terror", source="xyzzy", roll=83, hidden=True)


async def no_secret_in(shown):
    assert not SECRET.search(shown.text), shown.text
    for name, data in (await shown.files()).items():
        assert name.endswith((".png", ".toml")) or not SECRET.search(data.decode()), name


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_nothing_that_a_player_can_do_shows_the_secret(game, rules):
    first = await hide(game, rules)
    assert first.messages[0].ephemeral and "Xyzzy Plugh" in first and "83" in first
    assert "Something unseen" in first.public and "Insanity Point" in first.public
    game.dice.load(*[83] * (rules == "2e"))
    for command, options in [
        ("round", {}),
        ("engage", {"source": "xyzzy"}),
        ("undo", {}),
        ("fear", {"source": "xyzzy", "another": True, "roll": 83}),
        ("reroll", {"who": "Hans", "roll": 83}),
        ("source remove", {"source": "Xyzzy Plugh 2"}),
        ("status", {}),
        ("status", {"character": "Hans"}),
        ("insanity", {}),
    ]:
        shown = await game.gm(command, **options)
        assert not SECRET.search(shown.public), shown.public
        assert shown.messages[0].ephemeral or "source" not in options  # or Discord would show what was typed

    for scene_over in (False, True):
        for command in ("status", "insanity", "history"):
            shown = await game.anna(command, character="Hans")
            await no_secret_in(shown)
        page = await game.anna("history")
        while "Older" in page.buttons:
            await no_secret_in(page)
            assert scene_over or "/terror" not in page  # later, the player has typed it
            page = await game.anna.press(page, "Older")
        await no_secret_in(page)
        for command in game.env.bot.tree.walk_commands():
            for option in getattr(command, "parameters", ()):
                for typed in ("", "xy") if option.autocomplete else ():
                    assert not SECRET.search(
                        str(await game.anna.complete(command.qualified_name, option.name, typed))
                    )
        for command in ("fear", "odds", "engage", "approach"):
            await no_secret_in(await game.anna(command, source="something unseen"))
            if rules == "chart":
                assert "Plugh" not in await game.anna(command, source="xyzzy")
        for command in COMMANDS.keys() - {"chart show", "roll", "test", "disorder test"}:
            await no_secret_in(await game.anna(command, **options_for(command, game)))
        if not scene_over:
            await game.gm("scene end")


async def test_the_gm_sees_it_privately_and_everyone_after_the_reveal(game):
    await hide(game, "chart")
    assert "83 + Xyzzy Plugh 137 − Cool 42 = 178" in await game.gm("history")
    assert "83 + Xyzzy Plugh 137" in await game.gm("insanity", private=True)
    await game.gm("scene end")
    assert list(await game.gm.complete("source reveal", "source")) == ["Xyzzy Plugh"]
    assert "The hidden source was Xyzzy Plugh" in (await game.gm("source reveal")).public
    await game.gm("undo")
    assert "83 + Xyzzy Plugh 137 − Cool 42 = 178" in await game.anna(
        "insanity"
    ) and "Xyzzy" in await game.anna("status")


async def test_the_bot_rolls_for_a_latecomer_whatever_the_setting(game):
    card = await hide(game, "chart")
    await game.ben("character add", name="Greta", cl=42)
    card = card.now()
    game.dice.load(83)
    shown = await game.ben.press(card, "Join the test")
    assert "Minor Terror" in shown and not SECRET.search(shown.text)
    await no_secret_in(await game.ben.press(card, "Join the test"))


async def test_a_public_dragon_does_not_betray_a_hidden_one(game):
    await game.gm("fear", source="dragon", hidden=True)
    assert "Dragon · Fear Rating" in await game.anna("fear", source="dragon")
    await game.gm("source reveal", source="dragon")
    assert list(await game.anna.complete("engage", "source")) == ["Dragon", "Dragon (unseen 1)"]


async def test_an_undone_secret_stays_secret(game):
    await hide(game, "chart")
    assert not SECRET.search((await game.gm("undo")).public)
    await no_secret_in(await game.anna("history"))


async def test_hiding_takes_a_named_gm(table):
    await table.anna("character add", name="Hans", cl=42)
    assert (await table.anna("fear", source="dragon", hidden=True)).refused("/campaign claim")


async def test_a_bare_reveal_never_picks_an_undone_or_doubtful_secret(game):
    for source in ("troll", "ghoul", "bloodthirster"):
        await game.gm("fear", source=source, hidden=True)
    await game.gm("undo")
    assert "was Ghoul" in await game.gm("source reveal")
    await game.gm("scene end")
    assert (await game.gm("source reveal")).refused("Name an earlier one")


async def test_another_stays_hidden_though_the_first_has_gone(game):
    await game.gm("fear", source="vampire", hidden=True)
    offer = await game.gm("fear", source="vampire")
    await game.gm("source remove", source="vampire")
    card = await game.gm.press(offer, "Another vampire")
    assert "Something unseen 2" in card.public and "Vampire" not in card.public


async def test_hiding_an_own_creature_changes_nothing_that_a_player_can_browse(game):
    async def browse():
        return (await game.anna("creature list")).text, await game.anna.complete("fear", "source", "o")

    await game.gm("creature add", name="Dragon", rating=200)
    await game.gm("creature add", name="Count Vlad", rating=90)
    before = await browse()
    assert (await game.anna("odds", source="count vlad")).refused("has no Fear Rating")
    for source in ("Dragon", "Count Vlad"):
        await game.gm("fear", source=source, hidden=True)
    await game.gm("scene end")
    assert await browse() == before and "Fear Rating 100" in await game.anna("fear", source="dragon")


def typed_in_public(shown):
    """Discord shows a command's options with its replies and follow-ups."""
    return any(reply and not reply.ephemeral for reply in (shown.result.response, *shown.result.followups))


@pytest.mark.parametrize(("rules", "rated"), [("chart", {"rating": 90}), ("2e", {}), ("4e", {"rating": 2})])
@pytest.mark.parametrize(
    ("leaves", "again"),
    [
        (("source remove", {"source": "abbot"}), {"source": "Pale Abbot", "another": True}),
        (("scene end", {}), {"source": "the pale abbots"}),
        (("undo", {}), {"source": "Pale Abbot 2"}),
    ],
)
async def test_the_next_of_a_hidden_kind_is_hidden(game, rules, rated, leaves, again):
    await game.gm("campaign settings", rules=rules)
    await game.gm("character edit", character="Hans", cl=42, wp=35)
    await game.gm("fear", source="Pale Abbot", hidden=True, **rated)
    await game.gm(leaves[0], **leaves[1])
    await game.restart()
    card = await game.gm("fear", **again, **rated)
    assert not typed_in_public(card)
    if "Pale Abbot" in card.buttons:
        card = await game.gm.press(card, "Pale Abbot")
    assert "Pale Abbot stays hidden" in card or "Pale Abbot 2 stays hidden" in card
    assert "abbot" not in card.public.lower()
    assert "Abbot" not in await game.anna("history")


async def test_a_one_off_test_against_a_hidden_kind_is_private(game):
    await game.gm("fear", source="vampire", hidden=True)
    await game.gm("scene end")
    card = await game.gm("fear", source="vampire", score=40)
    assert card.private and "the players see nothing" in card


async def test_a_hidden_kind_stays_hidden_through_a_guess_and_a_form(game):
    await game.gm("fear", source="Pale Abbot", hidden=True, rating=90)
    await game.gm("scene end")
    guessed = await game.gm("fear", source="pale abot")
    unrated = await game.gm.press(guessed, "Pale Abbot")
    form = await game.gm.press(unrated, "Rate and save it")
    card = await game.gm.fill(form, rating="90")
    assert guessed.private and unrated.private and "Pale Abbot stays hidden" in card
    assert "Something unseen" in card.public and "Abbot" not in card.public


async def test_the_welcome_card_does_not_announce_a_hidden_kind(game):
    await game.gm("fear", source="vampire", hidden=True)
    await game.gm("scene end")
    await game.gm("character remove", character="Hans")
    card = await game.gm("fear", source="vampire")
    assert "Start the test" in card and "ampire" not in card.public and not typed_in_public(card)
    joined = await game.anna.fill(await game.anna.press(card, "Join"), name="Hans", score="42")
    started = await game.gm.press(joined, "Start the test")
    assert "Something unseen" in started.public and "ampire" not in started.public


@pytest.mark.parametrize("showing", [("source reveal", {}), ("fear", {"source": "vampire", "hidden": False})])
async def test_a_kind_comes_openly_once_the_gm_has_shown_it(game, showing):
    for options in ({"hidden": True}, {}):
        await game.gm("scene end")
        assert "Something unseen" in (await game.gm("fear", source="vampire", **options)).public
    assert "Vampire" in (await game.gm(showing[0], **showing[1])).public
    await game.gm("scene end")
    other = game.elsewhere()
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    for table in (game, other):
        assert "Vampire" in (await table.gm("fear", source="vampire")).public
        assert "Something unseen" in await table.anna("history")


async def test_a_players_test_does_not_show_a_hidden_kind(game):
    await game.gm("fear", source="vampire", hidden=True)
    await game.gm("scene end")
    assert "Vampire" in (await game.anna("fear", source="vampire", hidden=False)).public
    another = await game.gm.press(await game.gm("fear", source="vampire"), "Another vampire")
    assert "Vampire stays hidden" in another and "Something unseen" in another.public
    await game.gm("scene end")
    assert "Vampire" not in (await game.gm("fear", source="vampire")).public


@pytest.mark.parametrize("against", ["Xyzzy Plugh", "brood"])
@pytest.mark.parametrize("in_the_scene", [True, False])
async def test_a_modifier_against_a_secret_is_answered_in_private_first(game, against, in_the_scene):
    await game.gm("creature add", name="Xyzzy Plugh", rating=137, family="brood")
    if in_the_scene:
        await game.gm("fear", source="Xyzzy Plugh", hidden=True)
    card = await game.gm("modifier add", who="Hans", amount=5, against=against)
    assert not typed_in_public(card) and "something secret" in card.public and against not in card.public


async def test_hints_about_a_hidden_source_go_to_the_gm_alone(second):
    cards = {}
    for source in ("troll", "wolf", "Xyzzy"):
        cards[source] = await second.gm("fear", source=source, hidden=True, roll=90)
        await second.gm("undo")
    assert "neither" in cards["wolf"] and "bestiary" in cards["Xyzzy"]
    assert cards["troll"].public == cards["wolf"].public == cards["Xyzzy"].public != ""
