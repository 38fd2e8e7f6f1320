"""What goes into the catalogue, and how a language comes out of one."""

import asyncio

import pytest

from bot import languages as language
from bot.catalogue import english
from bot.catalogue.marks import BadMarks, Mark, marks_in
from bot.errors import StorageTrouble
from bot.words import Plural, Term, Words

POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "{count} round"
msgid_plural "{count} rounds"
msgstr[0] "{count} runda"
msgstr[1] "{count} rundy"
msgstr[2] "{count} rund"

msgid "{name} fears {source}."
msgstr "{source} przeraża: {name}."

msgctxt "name"
msgid "Dragon"
msgstr "Smok"
"""


def test_the_catalogue_is_up_to_date():
    fresh = english.FILE.read_bytes() == english.written()
    assert fresh, "bot/locales/en.po is stale. Renew it with: python -m bot.catalogue"


@pytest.mark.parametrize(
    ("source", "marks"),
    [
        ('Words("Hello " "{name}", name=n)', [Mark("Hello {name}")]),
        ("f'**{say(\"Out\")}**'", [Mark("Out")]),
        ('text.label("On" if on else "Off")', [Mark("On"), Mark("Off")]),
        ('Plural("{count} round", "{count} rounds", n)', [Mark("{count} round", "{count} rounds")]),
        ('Forbidden("No.").at("Row {row}", **place)', [Mark("Row {row}"), Mark("No.")]),
        ('Refusal(advice or Words("No."))', [Mark("No.")]),
        ('Term("Dragon"), Term(name)', [Mark("Dragon", context="name")]),
        ('Verbatim("{}: {}", a, b), Words(template, **slots), self.at(interaction), sources.label(bear)', []),
    ],
)
def test_a_mark_is_found(source, marks):
    assert marks_in({"a.py": source}) == [(mark, "a.py") for mark in marks]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('Words("{} flees", name)', "plain name"),
        ('Refusal("{0} flees", name)', "plain name"),
        ('Words("{who.name} flees", who=who)', "plain name"),
        ('Plural("{count} round", "{} rounds", n)', "plain name"),
        ('say("{name} flees", who=name)', "nothing fills {name}"),
        ("Words(template)", "one whole literal"),
        ('Refusal(f"{name} flees")', "one whole literal"),
        ('Refusal("It needs " + needs)', "one whole literal"),
        ('refusal.at("Row {}".format(row))', "one whole literal"),
    ],
)
def test_what_cannot_be_translated_is_refused(source, fault):
    with pytest.raises(BadMarks) as refused:
        marks_in({"a.py": f"\n{source}"})
    assert str(refused.value).startswith("a.py:2: ") and fault in str(refused.value)


def test_a_language_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    polish = language.translation.__wrapped__("pl")
    rounds = [Plural("{count} round", "{count} rounds", n).render(str, polish) for n in (1, 22, 12, -1)]
    assert rounds == ["1 runda", "22 rundy", "12 rund", "-1 runda"]
    fears = Words("{name} fears {source}.", name="Dragon", source=Term("Dragon 2"))
    assert fears.render(str, polish) == "Smok 2 przeraża: Dragon."
    assert str(StorageTrouble(fears)) == "Dragon fears Dragon 2."


async def test_each_task_keeps_its_own_language():
    async def dragon(spoken):
        with language.speaking(spoken):
            await asyncio.sleep(0)
            return Term("Dragon").render(str, await asyncio.to_thread(language.current))

    polish, english = language.compiled(POLISH.encode()), language.translation("en")
    assert await asyncio.gather(dragon(polish), dragon(english)) == ["Smok", "Dragon"]
    assert language.current() is english
