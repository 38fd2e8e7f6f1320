"""Each language's file, and the checks that hold it to the English and to Discord's limits."""

import re
from fractions import Fraction

import pytest

from bot import languages
from bot.catalogue import english, others
from bot.catalogue.faults import faults_in
from bot.catalogue.marks import Mark
from bot.catalogue.notes import notes_in
from bot.rules.engine import odds
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import families, nature, profile, traits
from bot.rules.model.bestiary import Bestiary, built_in_names
from bot.rules.model.campaign import Campaign
from bot.rules.text import names, vocabulary
from bot.ui.pictures import odds_bars
from bot.ui.text import bare
from bot.words import Term, all_of, either, figure, joined

OTHERS = languages.codes()[1:]
UNFINISHED = ("missing", "empty", "stale")
SOURCE = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"

#. At most 12 characters.
msgid "Join"
msgstr "Dołącz"

msgid "**{name}** flees. See `/status` or /help."
msgstr "**{name}** ucieka. Zob. `/status` lub /help."

msgid "{count} round"
msgid_plural "{count} rounds"
msgstr[0] "{count} runda"
msgstr[1] "{count} rundy"
msgstr[2] "{count} rund"
"""


@pytest.fixture(scope="module")
def faults():
    source = others.read(english.FILE.read_bytes())
    return {file.stem: list(faults_in(others.read(file.read_bytes()), source)) for file in others.files()}


def test_every_language_is_complete(faults):
    left = {
        code: [fault for fault in found if fault.startswith(UNFINISHED)] for code, found in faults.items()
    }
    assert not any(left.values()), {code: (len(found), found[:5]) for code, found in left.items()}


def test_no_translation_is_wrong(faults):
    assert {"pl", "fr", "de", "es"} <= faults.keys()
    assert not [
        (code, one) for code, found in faults.items() for one in found if not one.startswith(UNFINISHED)
    ]


@pytest.mark.parametrize(
    ("good", "bad", "fault"),
    [
        ('msgid "Join"', 'msgid "Joined"', "missing"),
        ('msgid "Join"', 'msgid "Old"\nmsgstr "Stare"\n\nmsgid "Join"', "stale"),
        ('"{count} rounds"', '"{count} turns"', "missing"),
        ('"Dołącz"', '" "', "empty"),
        ('msgid "Join"', '#, fuzzy\nmsgid "Join"', "fuzzy"),
        ('msgstr[2] "{count} rund"', "", "needs 3 plural forms"),
        ('"{count} rundy"', '"{liczba} rundy"', "slots differ"),
        ("**{name}** ucieka", "**Ktoś** ucieka", "slots differ"),
        ("**{name}** ucieka", "**{name** ucieka", "broken braces"),
        ("**{name}** ucieka", "**{name:d}** ucieka", "broken braces"),
        ("**{name}** ucieka", "**{name} ucieka", "bold differs"),
        ("Zob. `/status`", "Zob. `/stan`", "`code` differs"),
        ("lub /help", "lub /pomoc", "a /command is lost"),
        ('"Dołącz"', '"Dołącz do nas"', "over 12 characters"),
    ],
)
def test_a_fault_is_found(good, bad, fault):
    source = others.read(SOURCE.encode())
    assert not list(faults_in(source, source))
    found = faults_in(others.read(SOURCE.replace(good, bad).encode()), source)
    assert fault in [one.partition(": ")[0] for one in found]


def test_buttons_forms_and_choices_carry_their_limits():
    notes = notes_in(
        ['button(label("Go"), 1), Form(label("Ask"), p, [Field("a", label("Age"), label("42?"))])']
    )
    limits = {mark: min(map(int, re.findall(r"most (\d+)", " ".join(said)))) for mark, said in notes.items()}
    assert [limits[Mark(text)] for text in ("Go", "Ask", "Age")] == [80, 45, 45]
    source = others.read(english.FILE.read_bytes())
    assert "At most 100" in source.get("maiming", "name").auto_comments[0]
    assert all("At most 100" in m.auto_comments[0] for m in source if m.context == "description")


def test_a_file_is_brought_into_line_and_keeps_its_translations():
    source = others.read(SOURCE.replace('msgid "Join"', 'msgid "Enter"').encode())
    renewed = others.in_line(SOURCE.encode(), source)
    assert list(faults_in(others.read(renewed), source)) == ["empty: 'Enter'"]
    assert others.in_line(renewed, source) == renewed and '{count} rund"' in renewed.decode()


@pytest.mark.parametrize("code", OTHERS)
def test_whatever_a_card_shows_can_be_typed_back_and_so_can_english(code):
    with languages.speaking(languages.translation(code)):
        bestiary, spellings = Bestiary(), languages.current().entries["also typed"]
        for name in built_in_names():
            for typed in (name, bare(Term(name)), *filter(None, spellings.get(name, "").split(", "))):
                assert bestiary.exactly(typed).name == name, typed
        for named, terms in [
            (families.named, families.FAMILIES),
            (nature.species_named, nature.SPECIES),
            (nature.size_named, nature.SIZES),
            (nature.exposure_named, nature.EXPOSURES),
            (lambda text: profile.stat_named(text, code), profile.STATS),
        ]:
            assert [named(bare(Term(term))) for term in terms] == list(map(named, terms)) == list(terms)
        for trait in traits.TRAITS:
            stored = f"{trait} (undead)" if trait in traits.NEED_A_FOE else trait
            assert traits.parse_traits(bare(traits.term(stored))) == traits.parse_traits(stored) == (stored,)
            for typed in filter(None, spellings.get(trait, "").split(", ")):
                assert traits.parse_traits(stored.replace(trait, typed)) == (stored,)
        for rules in RULE_SETS.values():
            for terms in ([c.name for c in rules(Campaign()).conditions()], rules.lasting.listed):
                for term in terms:
                    assert names.matches(bare(Term(term)), map(Term, terms)) == [term]


@pytest.mark.parametrize("code", OTHERS)
def test_only_a_score_may_take_an_english_heading_for_something_else(code):
    for section in ("party", "bestiary", "qualifiers", "marks"):
        theirs = vocabulary.only("en", section)
        assert all(theirs.get(word, meant) == meant for word, meant in vocabulary.only(code, section).items())


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", "1,000 · −12,345 · 12.5% · 0.25 · a: b"),
        ("pl", "1000 · −12~345 · 12,5% · 0,25 · a: b"),
        ("fr", "1~000 · −12~345 · 12,5~% · 0,25 · a~: b"),
        ("de", "1.000 · −12.345 · 12,5~% · 0,25 · a: b"),
        ("es", "1000 · −12~345 · 12,5~% · 0,25 · a: b"),
    ],
)
def test_numbers_follow_the_language(code, written):
    parts = [figure(1000), figure(-12345), odds.percent(Fraction(1, 8)), odds.decimal(Fraction(1, 4))]
    with languages.speaking(languages.translation(code)):
        assert bare(joined(" · ", [*parts, joined(": ", "ab")])) == written.replace("~", "\u00a0")


def test_spanish_conjunctions_go_by_the_next_sound():
    with languages.speaking(languages.translation("es")):
        lists = [all_of(["Ana", last]) for last in ("Isolde", Term("Hydra"), "Íñigo", "Hierro", "Otto")]
        assert list(map(bare, lists)) == [
            "Ana e Isolde",
            "Ana e Hidra",
            "Ana e Íñigo",
            "Ana y Hierro",
            "Ana y Otto",
        ]
        lists = [either(["Ana", "Ben", last]) for last in (Term("Bear"), "Horst", "Isolde")]
        assert list(map(bare, lists)) == ["Ana, Ben u Oso", "Ana, Ben u Horst", "Ana, Ben o Isolde"]


def test_the_pictures_font_has_every_letter_of_every_term():
    font = odds_bars.typeface(32)
    terms = (text for code in OTHERS for text in languages.translation(code).entries["name"].values())
    letters = "".join({*"".join(terms), *"ĄĆĘŁŃÓŚŹŻŒÑẞ"})
    assert odds_bars.legible(letters, font) == letters
    assert odds_bars.legible("Żółw 漢", font) == "Żółw Han"
