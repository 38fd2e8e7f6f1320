"""Several groups on a server, files in and out, and being forgotten."""

from tests.table import dump


async def test_two_groups_share_a_server(game):
    crypt = game.guild.create_text_channel("crypt")
    await game.gm.at(crypt)("campaign new", name="Enemy Within")
    assert "No characters yet" in await game.anna.at(crypt)("status")
    assert f"Enemy Within · {crypt.mention}" in await game.anna("campaign list")
    for taken in ("enemy within", "default"):
        assert (await game.gm("campaign new", name=taken)).refused("already a campaign")
    await game.gm.at(crypt)("campaign unbind")
    assert "Hans" in await game.anna.at(crypt)("status")
    assert (await game.gm.at(crypt)("campaign unbind")).refused("not bound")
    thread = await game.thread("aside")
    await game.gm.at(thread)("campaign bind", name="enemy")
    assert "Enemy Within" in await game.anna.at(thread)("status") and "Hans" in await game.anna("status")


async def test_delete_wants_the_exact_name_and_hands_over_an_export(game):
    await game.gm("campaign new", name="Enemy Within")
    await game.gm("character add", name="Greta", cl=30)
    old_card = await game.gm("fear", source="dragon")
    assert (await game.gm("campaign delete", name="enemy within")).refused("exactly")
    shown = await game.gm("campaign delete", name="Enemy Within")
    assert shown.private and "is deleted" in shown
    assert "Greta" not in str(await dump(game.database)) and "Hans" in await game.gm("status")
    await game.gm("campaign import", file=await shown.file())
    assert "Greta" in await game.gm("status")
    assert (await game.gm.press(old_card, "Next round")).refused("no longer applies")


async def test_nothing_is_deleted_if_the_export_does_not_arrive(game):
    await game.gm("campaign new", name="Enemy Within")
    game.env.inject_error("POST", "/interactions/*", status=403)
    await game.gm.actor.slash(game.channel, "campaign delete", name="Enemy Within")
    assert (await game.record()).name == "Enemy Within"


async def test_manage_server_deletes_the_default_and_a_new_one_is_open(game):
    await game.seat("manager", manage_guild=True)("campaign delete", name="Default")
    assert "Everyone has a GM's powers" in await game.anna("campaign show")


async def test_forget_me_removes_the_id_from_everything_and_undo_does_not_bring_it_back(game):
    await game.gm("campaign gm add", member=game.anna.actor)
    await game.anna("fear", source="dragon", who=game.anna.actor.mention)
    await game.anna("fear", source="dragon", who=game.anna.actor.mention)
    await game.gm("ip add", who="Hans", points="1", reason=f"{game.anna.actor.mention} dared him")
    await game.gm("character remove", character="Hans")
    question = await game.anna("forget-me")
    assert str(game.anna.id) in str(await dump(game.database))
    await game.anna.press(question, "Forget me")
    assert str(game.anna.id) not in str(await dump(game.database))
    await game.gm("undo")
    assert (await game.character()).owner is None and (await game.anna("round")).refused("Only a GM")
