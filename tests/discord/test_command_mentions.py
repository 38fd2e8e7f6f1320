"""A command that a card names can be tapped."""

import io
import re

import pytest
from babel.messages import pofile
from discord import app_commands

from bot import languages
from bot.catalogue import english
from bot.rules.interface import Pool
from bot.rules.interface.registry import RULE_SETS
from bot.ui.card import Card
from bot.ui.sending import command_mentions
from bot.ui.sending.paging import messages_of
from bot.ui.text import say
from tests.table import words_of
from tests.wire.model import over_limit

ID = 1234567890123456789


@pytest.fixture
def known(monkeypatch):
    monkeypatch.setattr(command_mentions, "_ids", {})
    command_mentions.use({"status": ID, "character edit": ID + 1, "campaign gm add": ID + 2})


def described(*lines):
    return messages_of(Card(lines=list(lines)))[0]["embed"].description


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("See `/status`, then `/status`.", f"See </status:{ID}>, then </status:{ID}>."),
        ("`/character edit profile:CL 30`", f"</character edit:{ID + 1}> `profile:CL 30`"),
        ("`/campaign gm add`", f"</campaign gm add:{ID + 2}>"),
        *((same, same) for same in ("`/statuses`", "`/character`", "`a`/status`b`", "```\n`/status`\n```")),
    ],
)
def test_only_a_whole_command_in_backticks_is_a_mention(known, written, sent):
    assert described(written) == sent


def test_names_are_plain_until_ids_are_known(known):
    command_mentions.use({})
    assert described("See `/status`.") == "See `/status`."


@pytest.mark.parametrize("template", ["{name} `/status`", "`{name}` `/status`", "`/status` {name}`x`"])
@pytest.mark.parametrize(
    "typed",
    ["`/status`", "/status", " /status x", "` `/status", "\\`/status`", f"</status:{ID}>", "```", "\\"],
)
def test_users_text_neither_makes_a_mention_nor_breaks_ours(known, template, typed):
    unescaped = re.sub(r"\\.", "", described(say(template, name=typed)))
    assert unescaped.count("</") == 1


def test_titles_headings_and_footers_keep_plain_names(known):
    name, mention = "`/status`", f"</status:{ID}>"
    (message,) = messages_of(Card(name, [name], [(name, [name])], name, mentions=[name]))
    embed = message["embed"]
    assert [embed.title, embed.fields[0].name, embed.footer.text] == [name] * 3
    assert [embed.description, embed.fields[0].value, message["content"]] == [mention] * 3


@pytest.mark.parametrize(("each", "count"), [(1, 150), (1, 500), (30, 8), (60, 3), (90, 1)])
def test_longer_text_still_fits_and_loses_no_command(known, each, count):
    lines = [" ".join(["`/status`"] * each)] * count
    for card in (Card(lines=lines), Card(sections=[("Heading", lines)]), Card(mentions=lines)):
        sent = [
            {"content": m.get("content"), "embeds": [m["embed"].to_dict()] if "embed" in m else []}
            for m in messages_of(card)
        ]
        assert not any(map(over_limit, sent))
        assert len(re.findall(f"`/status`|</status:{ID}>", str(sent))) == each * count


async def test_help_mentions_the_registered_commands(game):
    ids = {command.name: command.id for command in await game.env.bot.tree.fetch_commands()}
    (message,) = (await game.gm("help")).messages
    sent = "\n".join(field.value for field in message.embeds[0].fields)
    assert f"</fear:{ids['fear']}> `dragon`" in sent and f"</scene end:{ids['scene']}>" in sent
    assert "`/" not in sent and "`/fear dragon`" in words_of(message)


def sentences(code):
    """Yield each text of a language. English comes from the source, which `en.po` may lag behind."""
    po = english.written() if code == languages.ENGLISH else (languages.LOCALES / f"{code}.po").read_bytes()
    for message in filter(lambda message: message.id, pofile.read_po(io.BytesIO(po))):
        texts = message.id if code == languages.ENGLISH else message.string
        yield from [texts] if isinstance(texts, str) else texts


def unknown_in(text, commands):
    """Return the commands in the text that do not exist, or that lack an option written after them."""
    faults = []
    for typed in re.findall(r"(?<![\w}/)*])/([a-z][^`]*)", text):
        name = next((name for name in commands if re.match(rf"{name}(?![\w-])", typed)), None)
        options = set(re.findall(r"(\w+):", typed)) if f"`/{typed}`" in text else set()
        if name is None or not options <= commands[name]:
            faults.append(typed)
    return faults


@pytest.fixture
def commands(table):
    found = (c for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    return {c.qualified_name: {option.display_name for option in c.parameters} for c in found}


def test_every_command_in_every_sentence_exists(commands):
    for code in languages.codes():
        naming = [text for text in sentences(code) if "/" in text]
        assert len(naming) > 100
        assert not [(code, text) for text in naming if unknown_in(text, commands)]
    wrong = ["`/statuses`", "`/scene`", "See /stan.", "`/fear creature:dragon`"]
    assert all(unknown_in(text, commands) for text in wrong)


async def test_a_command_that_a_pool_fills_in_exists(fourth, table, commands):
    hans = await table.character()
    advice = [pool.empty(hans) for rules in RULE_SETS.values() for pool in Pool.all_in(rules)]
    assert "/resolve refresh" in " ".join(advice)
    assert not [text for text in advice if unknown_in(text, commands)]
