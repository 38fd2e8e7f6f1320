"""Characters that have no player, and how they get one."""

import json

from tests.table import dump


async def imported(game, rows):
    return await game.gm("character import", file=("party.csv", f"Name,Player,CL\n{rows}\n".encode()))


async def test_a_player_column_gives_characters_away_and_the_reply_says_to_whom(game):
    otto = game.seat("otto")
    card = await imported(game, f"Greta,<@{game.ben.id}>,30\nOtto,{otto.id},31\nUlla,=*Kim*,32\nHans,Anna,")
    assert f"<@{game.ben.id}> plays Greta" in card.messages[0].content.replace("*", "")
    assert f"<@{otto.id}> plays Otto" in card and "plays Hans" not in card
    assert "the name under Player changed nothing: Hans" in card
    owners = {c.name: c.owner for c in (await game.state()).party}
    assert owners == {"Hans": game.anna.id, "Greta": game.ben.id, "Otto": otto.id, "Ulla": None}

    roster = await game.ben("character list")
    assert "waiting for =*Kim*" in roster
    assert "4 unchanged" in await game.gm("character import", file=await roster.file())
    export = await game.gm.export()
    assert [c.get("player_name") for c in export["characters"]] == [None, None, None, "=*Kim*"]

    assert f"<@{otto.id}> plays Hans" in await imported(game, f"Hans,{otto.id},")
    await game.gm("undo")
    assert (await game.character()).owner == game.anna.id
    await otto.press(await otto("forget-me"), "Forget me")
    assert str(otto.id) not in str(await dump(game.database))
    await game.gm("campaign import", file=("old.json", json.dumps(export).encode()))
    assert (await game.character("Ulla")).player_name == "=*Kim*"


async def test_adding_a_character_who_is_there_offers_them(game):
    await imported(game, "Greta,Ben,30")
    assert not (await game.gm("character add", name="Greta", cl=1)).buttons
    assert not (await game.ben("character add", name="Hans", cl=1)).buttons
    offer, rival = (
        await game.ben("character add", name="greta", cl=1),
        await game.anna("character add", name="Greta"),
    )
    assert offer.refused("who has no player")
    assert f"<@{game.ben.id}> plays Greta" in (await game.ben.press(offer, "That's me")).public
    assert (await game.anna.press(rival, "That's me")).refused("has a player already")
    greta = await game.character("Greta")
    assert (greta.owner, greta.player_name, greta.profile) == (game.ben.id, "", {"CL": 30})
    await game.gm("undo")
    assert await game.character("Greta") == greta.but(owner=None, player_name="Ben")


async def test_the_roster_fills_in_as_they_claim_and_two_cannot_have_one(game):
    assert "That's me" not in (await game.ben("character list")).buttons
    await imported(game, "Greta,,30")
    roster, greta = await game.ben("character list"), await game.character("Greta")
    messages = len(game.channel.history())
    forms = {person: await person.press(roster, "That's me") for person in (game.ben, game.seat("otto"))}
    _, second = [await person.fill(form, character=[str(greta.id)]) for person, form in forms.items()]
    assert second.refused("a player already") and (await game.character("Greta")).owner == game.ben.id
    *_, last = public = [message for message in game.channel.history() if not message.flags.ephemeral]
    assert len(public) <= messages and f"<@{game.ben.id}>" in last.content and not last.components


async def test_someone_without_a_character_can_claim_one_and_test_in_one_form(game):
    await imported(game, "Greta,,30")
    form = await game.ben.press(await game.ben("fear", source="bear"), "That's me")
    await game.ben.fill(form, character=[str((await game.character("Greta")).id)])
    greta = await game.character("Greta")
    assert greta.owner == game.ben.id and greta.encounters and not (await game.character()).encounters


async def test_closed_joining_leaves_it_to_the_gm(game):
    reply, offer = await imported(game, "Greta,,30"), await game.ben("character add", name="Greta")
    form = await game.ben.press(reply, "That's me")
    await game.gm("campaign settings", joining="gm")
    before = await game.state()
    assert "That's me" not in (await game.ben("character list")).buttons
    assert (await game.ben("character add", name="Greta")).refused("the GM adds")
    for card in (reply, offer):
        assert (await game.ben.press(card, "That's me")).refused("Only a GM")
    assert (await game.ben.fill(form, character=[str((await game.character("Greta")).id)])).refused(
        "Only a GM"
    )
    assert await game.state() == before
