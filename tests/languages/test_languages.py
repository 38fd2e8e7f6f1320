"""A campaign in its own language: who chooses it, what can be typed, and what stays as it was."""

import json
from pathlib import Path

import discord
import msgspec
import pytest
from simcord import interactions

from bot.compat.stored_notes import as_facts
from bot.rules.model import events as kinds
from bot.rules.narration.particulars import Noted, note_of
from bot.rules.narration.sentences import tell
from tests.every_command import COMMANDS, options_for
from tests.pseudo import CYRILLIC, bypassing, in_place_of, pseudo_language
from tests.table import dump


@pytest.fixture
def locale(monkeypatch):
    """Sets the language of everyone's Discord."""

    def choose(code):
        monkeypatch.setattr(interactions, "base_payload", lambda *a, **k: _in(code, *build(*a, **k)))

    def _in(code, record, payload):
        return record, payload | {"locale": code}

    build = interactions.base_payload
    return choose


@pytest.fixture
def disguised():
    """Polish becomes the pseudo-language, so that any English shows, whatever has been translated."""
    with in_place_of("pl"):
        yield


def is_disguised(text):
    return bool(set(text) & set(CYRILLIC))


async def spoken(table, channel=None):
    return (await table.record(channel)).state.settings.language


async def test_a_new_campaign_takes_its_starters_language_and_an_old_one_keeps_its_own(
    game, locale, disguised
):
    locale("pl")
    assert not is_disguised((await game.gm("fear", source="troll")).raw) and await spoken(game) == "en"
    other = game.guild.create_text_channel("other")
    assert is_disguised((await game.gm.at(other)("campaign new", name="Nowa")).raw)
    assert await spoken(game, other) == "pl"
    assert not is_disguised((await game.gm.at(other)("campaign unbind")).raw)
    assert is_disguised((await game.gm.at(other)("campaign bind", name="Nowa")).raw)
    assert is_disguised((await game.elsewhere().anna("help")).raw)
    for code, taken in [("es-419", "es"), ("es-ES", "es"), ("ja", "en")]:
        locale(code)
        fresh = game.elsewhere()
        await fresh.gm("fear", source="dragon")
        assert await spoken(fresh) == taken


async def test_the_welcome_card_changes_the_language(table):
    card = await table.gm("fear", source="dragon")
    card = await table.gm.fill(await table.gm.press(card, "🌐 English"), language=["de"])
    assert card.edited and "Drache" in card and "🌐 Deutsch" in card.buttons and await spoken(table) == "de"
    await table.gm("campaign claim")
    assert not (await table.anna.press(card, "🌐 Deutsch")).result.modal


async def test_every_first_answer_after_a_restart_is_in_the_campaigns_language(game, disguised):
    assert is_disguised((await game.gm("campaign settings", language="pl")).raw)
    await game.gm("campaign settings", rolls="table")
    card, restore = await game.gm("fear", source="troll"), await game.snapshot()
    early = [("roll", {"dice": "xyzzy"}), ("character import", {"file": ("a.csv", b"x" * 6_000_000)})]
    for command, options in [*((name, options_for(name, game)) for name in COMMANDS), *early]:
        if command not in ("campaign new", "campaign unbind"):
            await restore()  # and the bot forgets the campaign
            first, *_ = (await game.gm(command, **options)).raw.splitlines()
            assert is_disguised(first) or not bypassing(first, {"Hans", "fearbot"}, set()), (command, first)
    for label in card.buttons:
        await restore()
        reply = await game.gm.press(card, label)
        assert is_disguised(reply.result.modal["title"] if reply.result.modal else reply.raw), label
    await restore()
    assert is_disguised((await game.gm.complete("fear", "source", "dra"))["Dragon"])
    assert not is_disguised((await game.gm("campaign settings", language="en")).raw)


async def test_a_living_card_is_kept_up_in_the_campaigns_language(game):
    await game.gm("fear", source="dragon")
    board = await game.gm("status")
    await game.gm("campaign settings", language="pl")
    assert "Smok" in board.now() and "Dragon" not in board.now()


async def test_fear_reads_the_database_no_more_often_in_polish(game, monkeypatch):
    reads, read = [], game.database.read
    monkeypatch.setattr(game.database, "read", lambda: reads.append(1) or read())
    counts = []
    for code, dragon in (("en", "Dragon"), ("pl", "Smok")):
        await game.gm("campaign settings", language=code)
        reads.clear()
        assert dragon in await game.gm("fear", source=dragon)
        counts.append(len(reads))
        await game.gm("scene end")
    assert counts[1] <= counts[0]


@pytest.mark.parametrize(
    ("code", "creatures", "party", "me", "traits", "will", "state", "disorder"),
    [
        (
            "pl",
            "smoki|3 olbrzymie szczury|niedzwiedz",
            "druzyna",
            "ja",
            "waleczne serce i nieustraszona (ożywieńcy)",
            "sila woli",
            "szok",
            "piromania",
        ),
        (
            "fr",
            "le dragon|des rats géants|l'ours",
            "groupe",
            "moi",
            "coeur vaillant, sans peur (morts-vivants)",
            "FM",
            "choc",
            "pyromanie",
        ),
        (
            "de",
            "die Drachen|Riesenratten|Bären",
            "Gruppe",
            "ich",
            "beherzt und furchtlos (Untote)",
            "WK",
            "geschockt",
            "Feuerteufel",
        ),
        (
            "es",
            "dragones|las ratas gigantes|un oso",
            "grupo",
            "yo",
            "denodado, intrépida (no muertos)",
            "voluntad",
            "conmocion",
            "piromanía",
        ),
    ],
)
async def test_people_type_in_their_language(game, code, creatures, party, me, traits, will, state, disorder):
    await game.gm("campaign settings", language=code)
    dragon, *others = creatures.split("|")
    label = (await game.gm.complete("fear", "source", dragon))["Dragon"]
    await game.gm("fear", source=label, who=party)
    for creature in (*others, "ghouls"):
        await game.gm("fear", source=creature, who="party")
    await game.gm("fear", source=dragon, another=True)
    assert [s.name for s in (await game.state()).present] == [
        "Dragon",
        "Giant Rat",
        "Bear",
        "Ghoul",
        "Dragon 2",
    ]
    for source in ("Dragon 2", "Bear"):
        await game.gm("source remove", source=(await game.gm.complete("source remove", "source"))[source])
    assert [s.name for s in (await game.state()).present] == ["Dragon", "Giant Rat", "Ghoul"]
    await game.gm("effect clear", who="Hans")
    await game.gm("effect set", who="Hans", effect=state)
    assert (await game.standing())[0] == "Shocked"
    assert "35" in await game.anna("test", stat=will, who=me)
    await game.gm("character edit", character="Hans", traits=traits)
    await game.gm("disorder add", who="Hans", name=disorder)
    hans = await game.character()
    assert (hans.traits, hans.disorders) == (("stout-hearted", "fearless (undead)"), ("Firebug",))
    sheet = await game.gm("status", character="Hans")
    assert not {"fearless", "(undead)", "Firebug"} & set(sheet.text.split())
    assert "party" in await game.gm.complete("fear", "who", party[:4])
    await game.gm("disorder remove", who="Hans", name=disorder)
    await game.gm(
        "character edit",
        character="Hans",
        traits=(await game.gm.complete("character edit", "traits"))["none"],
    )
    hans = await game.character()
    assert not hans.traits and not hans.disorders


async def test_npcs_and_everyone_can_be_typed_in_the_language(game):
    await game.gm("campaign settings", language="de")
    await game.gm("npc add", name="Wache", cl=30)
    guards, everyone = [await game.gm("test", stat="CL", who=who) for who in ("nsc", "alle")]
    assert "Wache" in guards and "Hans" not in guards and "Wache" in everyone and "Hans" in everyone


async def test_a_troll_slayer_is_no_troll_and_a_family_can_be_typed(game):
    await game.gm("campaign settings", language="pl")
    assert "Troll" in (await game.gm("fear", source="pogromca trolli")).buttons
    await game.gm("fear", source="czerwony smok")
    assert [source.name for source in (await game.state()).present] == ["Dragon"]
    assert list(await game.gm.complete("creature add", "family", "ożyw")) == ["undead"]
    await game.gm("modifier add", who="Hans", amount=10, against="ożywieńcy")
    assert (await game.character()).modifiers[0].against == "undead"


async def test_what_people_wrote_stays_as_they_wrote_it(game):
    await game.gm("campaign settings", language="pl")
    await game.gm("character add", name="Dragon", cl=30)
    await game.gm("character add", name="Ja", cl=30)
    assert "Wolf" in (given := await game.gm("ip add", who="Dragon", points="1", reason="Wolf"))
    assert "Dragon" in given and "Ja" in await game.gm("ip add", who="ja", points="1")
    assert "Player" in await game.gm("fear", source="Player", rating=5, who="Hans")
    assert "Size" in await game.gm("disorder add", who="Hans", name="Size")
    await game.gm("creature add", name="Smok", rating=7)
    await game.gm("fear", source="smok", who="Hans")
    assert (await game.state()).present[-1].rating == 7
    await game.gm("scene end")
    assert "Szok" in await game.gm("chart show")
    await game.gm("chart import", file=await (await game.gm("chart show")).file())
    house = await game.gm("chart show")
    assert "Shocked" in house and "Moves freely." in house and "Szok" not in house


async def test_the_default_campaign_is_named_in_the_language_and_stored_in_english(game):
    await game.gm("campaign settings", language="pl")
    assert "Domyślna" in await game.gm("campaign list")
    assert not (await game.gm("campaign bind", name="domyslna")).private
    name, data = await (await game.gm("campaign export")).file()
    assert (
        json.loads(data)["campaign"] | {"name": "Default", "language": "pl"} == json.loads(data)["campaign"]
    )
    assert "Domy" not in name + data.decode() + str(await dump(game.database))


@pytest.mark.parametrize(
    ("code", "header", "read"),
    [
        ("pl", "Imię;Sz;WW;S;Wt;Żw;Zr;CP;Op;SW", "M WS S T W Dex Ld CL WP"),
        ("pl", "Postać;K;Odp;Zr;SW;S;Wt;PO;PP", "S T Ag WP - - IP FP"),
        ("pl", "Imię;S;Wt;Zw;Zr;Siła Woli (aktualna)", "S T Ag Dex WP"),
        ("pl", "Imię;CL;WP", "CL WP"),
        ("fr", "Nom;CC;F;E;Calme;FM;BF;PF;PD", "WS S T CL WP - IP FP"),
        ("de", "Name;KG;BF;WK;WP", "WS BS WP IP"),
        ("de", "Name;CL;WK;WP", "CL WP IP"),
        ("de", "Name;SP;WK;WP", "FP WP IP"),
        ("pl", "Imię;Zw;Żw (akt.);SW", "Ag W WP"),
        ("de", "Name;CL;WS;WP;SP", "CL WS WP -"),
        ("es", "Nombre;HA;HP;Ini;I;V", "WS BS I Int WP"),
        ("es", "Nombre;I;Int;Frialdad", "I Int CL"),
        ("es", "Name;CL;HP", "CL -"),
    ],
)
async def test_headings_are_read_by_the_language_and_by_each_other(game, code, header, read):
    await game.gm("campaign settings", language=code)
    numbers = dict(enumerate(read.split(), 1))
    text = f"{header}\nOtto;{';'.join(map(str, numbers))}\n"
    await game.gm("character import", file=("a.csv", text.encode("cp1250" if code == "pl" else "cp1252")))
    otto = await game.character("Otto")
    found = {name: n for name, n in (otto.profile | {"IP": otto.insanity, "FP": otto.fate}).items() if n}
    assert found == {name: n for n, name in numbers.items() if name != "-"}


async def test_a_german_wp_is_refused_where_its_numbers_belie_the_headings(game):
    async def imported(text):
        return await game.gm("character import", file=("a.csv", text.encode()))

    await game.gm("campaign settings", language="de")
    for text in ("Name;WP\nHans;2\n", "Name;Spieler;WP\nHans;Anna;35\n", "Name;KG;WP\nHans;31;35\n"):
        assert (await imported(text)).refused("Will Power oder Insanity Points")
    await imported("Name;WP\nHans;36\n")
    await imported("Name;SP;WP\nHans;1;2\n")
    hans = await game.character()
    assert (hans.profile["WP"], hans.insanity) == (36, 2)


async def test_a_french_endurance_is_the_score_that_french_cards_call_so(game):
    await game.gm("campaign settings", language="fr", rules="4e")
    await game.gm("character edit", character="Hans", profile="FM 35 Endurance 30 Résistance 55")
    for stat, name, score in (
        ("Endurance", "Endurance", 30),
        ("résistance", "Résistance", 55),
        ("End", "Résistance", 55),
    ):
        card = await game.gm("test", stat=stat, who="Hans")
        assert name in card and f"contre {score}" in card


@pytest.mark.parametrize("way", ["command", "file", "earlier"])
@pytest.mark.parametrize(
    ("code", "name", "typed"),
    [("de", "Drache", ("Drachen", "roter Drache", "dragon", "wyrm")), ("pl", "Smok", ("smoki", "dragon"))],
)
async def test_a_translated_name_overrides_the_built_in_creature(game, way, code, name, typed):
    if way == "earlier":
        await game.gm("creature add", name=name, rating=5)
    await game.gm("campaign settings", language=code)
    if way == "command":
        await game.gm("creature add", name=name, rating=5)
    elif way == "file":
        await game.gm("creature import", file=("a.csv", f"Name,Rating\nDragon,9\n{name},5\n".encode()))
    for source in (*typed, name):
        await game.gm("fear", source=source)
        assert [(s.name, s.rating) for s in (await game.state()).present] == [("Dragon", 5)]
        await game.gm("scene end")
    await game.gm("creature add", name=name, rating=6)
    assert {c.name: c.rating for c in (await game.state()).creatures.values()} == {"Dragon": 6}
    await game.gm("creature remove", name=name)
    assert not (await game.state()).creatures


async def test_the_plural_of_an_own_creature_wins_over_a_built_in_alias(game):
    await game.gm("campaign settings", language="de")
    await game.gm("creature add", name="Spinne", rating=5)
    for source in ("die Spinnen", "Riesenspinne"):
        await game.gm("fear", source=source)
    assert [source.name for source in (await game.state()).present] == ["Spinne", "Giant Spider"]


async def test_pasted_profiles_and_letters_that_stay_in_doubt(game):
    async def imported(code, header):
        await game.gm("campaign settings", language=code)
        return await game.gm("character import", file=("a.csv", f"{header}\nOtto,1,2,3\n".encode()))

    assert (await imported("de", "Name,CL,WP,Spieler")).refused("WP")
    assert (await imported("es", "Nombre,HA,I,V")).refused("Initiative o Intelligence")
    assert (await imported("pl", "Imię,WW,Zr,SW")).refused("Dexterity lub Agility")
    await game.gm("character add", name="Jan", profile="WW US K Odp Zr Int SW Ogd 31 32 33 34 35 36 37 38")
    await game.gm("character edit", character="Jan", profile="A Żyw S Wt Sz Mag PO PP 1 12 3 3 4 0 2 3")
    jan = await game.character("Jan")
    assert [jan.profile[stat] for stat in ("S", "T", "Ag", "WP", "W")] == [33, 34, 35, 37, 12]
    assert (jan.insanity, jan.fate) == (2, 3)
    assert (await imported("en", "Imię,WW,Zr,SW")).refused("/campaign settings language:pl")


def test_release_1s_notes_are_told_in_the_language_and_exported_as_they_were():
    told = set()
    for file in (Path(__file__).parents[1] / "stored" / "format-1-whole").glob("*-campaign.json"):
        for entry in json.loads(file.read_bytes())["history"]:
            for stored in entry["events"]:
                kind, note = stored["kind"], stored.get("note")
                if note == "brought forward" or kind in ("added", "edited", "bestiary", "campaign"):
                    event = msgspec.convert(stored, Noted)
                    assert note_of(event) == note_of(as_facts(event)) == (note or "")
                    words = tell(event).sentence.render(lambda _: "", pseudo_language())
                    assert not bypassing(words, {"e"}, set()) and (not note or as_facts(event) != event), note
                    told.add(kind)
    assert told == {"added", "edited", "bestiary", "campaign", "ip"}
    odd = kinds.Edited(note="CL 33, dyed blue")
    assert as_facts(odd) == odd


async def test_the_command_tree_fits_discord_in_every_locale(table):
    def longest(node, field):
        texts = {"en": node[field], **node.get(f"{field}_localizations", {})}
        assert all(1 <= len(text.encode("utf-16-le")) // 2 <= 100 for text in texts.values()), texts
        locales.update(texts)
        return max(map(len, texts.values()))

    def size(node):
        assert not node.get("name_localizations")
        choices = sum(
            longest(choice, "name") + len(str(choice["value"])) for choice in node.get("choices", [])
        )
        return (
            len(node["name"])
            + longest(node, "description")
            + choices
            + sum(map(size, node.get("options", [])))
        )

    tree, locales = table.env.bot.tree, set()
    commands = [
        await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()
    ]
    assert max(map(size, commands)) <= 8000
    assert {"pl", "fr", "de", "es-ES", "es-419"} <= locales <= {"en", *(one.value for one in discord.Locale)}
    assert '"pl": "okaleczenie"' in json.dumps(commands) and '"de": "Tabelle"' in json.dumps(commands)


async def test_a_plural_that_begins_one_compound_is_asked_about(game):
    await game.gm("campaign settings", language="de")
    asked = await game.gm("fear", source="Dämonen")
    assert asked.private and "Dämonenprinz" in asked.buttons and not (await game.state()).scene
    assert not (await game.gm("fear", source="Dämonenpr")).private
