"""Articles, cases, dice and punctuation, as each language writes them."""

import re

import pytest

from bot import languages
from bot.catalogue import english, others
from bot.catalogue.faults import faults_in, forms
from bot.catalogue.marks import BadMarks, marks_in
from bot.rules.base import dice
from bot.service.core.secrecy import UNSEEN
from bot.ui.text import said
from bot.words import Term, Verbatim, Words, all_of


def in_language(code, words):
    with languages.speaking(languages.translation(code)):
        return said(words)


def entries(code):
    """Each sentence and name, in English and in the language."""
    for message in others.read((languages.LOCALES / f"{code}.po").read_bytes()):
        if message.id and message.context in (None, "name", "description"):
            yield from ((forms(message.id)[-1], text) for text in forms(message.string))


@pytest.mark.parametrize(
    ("code", "fears", "endings"),
    [
        ("en", "fears", "Dragon|Hydra|Dragon 2|Pale \\*Abbot|Something unseen"),
        ("es", "teme", "al Dragón|a la Hidra|a «Dragón 2»|a «Pale \\*Abbot»|a algo oculto"),
        ("fr", "a peur", "du Dragon|de l'Hydre|de «~Dragon 2~»|de «~Pale \\*Abbot~»|d'une menace cachée"),
        ("de", "hat Angst vor", "dem Drachen|der Hydra|„Drache 2“|„Pale \\*Abbot“|etwas Ungesehenem"),
        (
            "pl",
            "boi się",
            "Smoka|Hydry|zagrożenia „Smok 2”|zagrożenia „Pale \\*Abbot”|czegoś niewidocznego",
        ),
    ],
)
def test_a_source_takes_the_form_that_its_sentence_needs(code, fears, endings):
    sources = ("Dragon", "Hydra", "Dragon 2", "Pale *Abbot", UNSEEN)
    for source, ending in zip(sources, endings.replace("~", "\u00a0").split("|"), strict=True):
        words = Words("**{name}** fears {source}", name="Hans", source=Term(source))
        assert in_language(code, words) == f"**Hans** {fears} {ending}"


def test_each_name_in_a_list_takes_the_form():
    dragon = Verbatim("{} ({})", Term("Dragon"), Term("Terror"))
    sources = all_of([dragon, Term("Ghoul"), "{0}_", Words("{count} more", count=3)])
    words = Words("Facing {sources}", sources=sources)
    assert in_language("es", words) == "Frente al Dragón (Terror), al Necrófago, a «{0}\\_» y 3 más"
    words = Words("Facing {sources}", sources=all_of([Term("Dragon"), Term("Troll")]))
    assert in_language("pl", words) == "Starcie ze Smokiem i z Trollem"


@pytest.mark.parametrize(
    ("code", "card", "closer"),
    [
        ("en", "Hans fears Troll", "It comes closer"),
        ("es", "Hans teme al Trol", "El Trol se acerca"),
        ("fr", "Hans a peur du Troll", "Le Troll approche"),
        ("de", "Hans hat Angst vor dem Troll", "Der Troll kommt näher"),
        ("pl", "Hans boi się Trolla", "Zbliża się Troll"),
    ],
)
async def test_a_fight_names_its_creature_in_a_sentence(game, code, card, closer):
    await game.gm("campaign settings", rules="4e", language=code)
    shown = await game.gm("fear", source="troll", who="Hans", roll=90)
    assert card in shown or card in await game.gm("history")
    assert closer in shown.buttons


@pytest.mark.parametrize(("code", "die"), [("en", "D"), ("fr", "D"), ("pl", "k"), ("de", "W")])
async def test_dice_are_typed_in_any_way_and_shown_in_the_languages(game, code, die):
    await game.gm("campaign settings", language=code)
    assert f"4{die}6kh3" in await game.gm("roll", dice="4k6kh3")
    assert f"2{die}3" in await game.gm("ip add", who="Hans", points="2W3")
    cards = [await game.gm("chart show"), await game.gm("fear", source="dragon", who="Hans", roll=60)]
    for card in cards:
        assert {letter.lower() for letter in re.findall(r"\b\d*([DdkW])\d+", card.text)} == {die.lower()}
    assert '"2D3"' in str(await game.gm.export()).replace("'", '"')
    assert dice.parse("2k6k1 + w4") == dice.parse("2d6kh1+d4")


async def test_rounds_left_are_at_most_only_for_a_mob(game):
    await game.gm("campaign settings", language="pl")
    await game.gm("npc add", name="Strażnicy", count=12, cl=30)
    await game.gm("fear", source="goblin")
    await game.gm("effect set", who="Hans, Strażnicy", effect="Shocked", rounds=3)
    assert "jeszcze 3 rundy" in await game.gm("status", character="Hans")
    assert re.search(r"Strażnicy \(12\).*jeszcze najwyżej 3 rundy", (await game.gm("status")).text)


def test_texts_that_would_share_an_entry_are_refused():
    with pytest.raises(BadMarks, match="another plural in a"):
        marks_in({"a.py": 'Plural("a cat", "cats", n)', "b.py": 'Plural("a cat", "some cats", n)'})


@pytest.mark.parametrize(
    ("code", "good", "bad", "fault"),
    [
        ("es", "teme {source:to}", "teme {source:dat}", "unknown form"),
        ("es", "el Trol; al Trol; del Trol", "el Trol; al Trol", "needs 3 forms"),
        ("es", "to: a «{}»", "to: a", "not a list of forms"),
        ("es", '"Siguiente asalto"', '"{source} sigue"', "slots differ"),
        ("pl", "Wpisz k100", "Wpisz d100", "another language's dice"),
    ],
)
def test_a_fault_of_grammar_is_found(code, good, bad, fault):
    po = (languages.LOCALES / f"{code}.po").read_text("utf-8").replace(good, bad)
    found = faults_in(others.read(po.encode()), others.read(english.FILE.read_bytes()))
    assert fault in {one.partition(": ")[0] for one in found}


@pytest.mark.parametrize(
    ("code", "foreign"),
    [
        ("es", r", [ye] |\(estado\)|\b(a|de|con|ante|contra) \{(sources?|foe)\}|(?i:pacto oscuro)"),
        ("fr", r", et |\(état\)|(\(|\b(à|de|contre) )\{(sources?|foe)\}|(?i:au contact)"),
        ("de", r"vs\. \{|(\(|\b(vor|gegen|mit|von) )\{(sources?|foe)\}"),
        ("pl", r"kontra \{|(\(|\b(przeciw|przed|do|z) )\{(sources?|foe)\}|\bz \{\w+:ins\}|(?i:zwarci)"),
    ],
)
def test_no_sentence_is_built_in_the_english_way(code, foreign):
    assert not [text for _, text in entries(code) if re.search(foreign, text)]


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_no_name_carries_a_note(code):
    names = languages.translation(code).entries["name"]
    assert not [text for name, text in names.items() if "(" in text and "(" not in name]
