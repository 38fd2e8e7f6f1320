"""What a release stored still means what it meant. Only commands, presses and exports are used to ask."""

import asyncio
import copy
import re
import shutil

import pytest
from sqlalchemy import select, text

from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.tables import metadata
from bot.ui.controls import Press
from tests.conftest import POSTGRES, sqlite_url
from tests.released.stage import FIRST, SECOND, Stage, as_far_as, changed, state_of

# What only a GM could see, in each campaign that had something hidden.
SECRETS = {
    FIRST: {"chart": ("Grey Widow", "Crypt Thing", "Shade"), "2e": ("Wolf",)},
    SECOND: {"chart": ("Grey Widow",), "2e": ("Wolf",), "4e": ("Grey Widow",)},
}
# "For whom?" lists only those who can make the move.
BARRED = {("fear1:approach:2:17:0:0", "Greta")}
# Presses of release 2 that now change nothing, and what they say instead.
STOPPED = {
    "fear1:approach:4:9:0:0": ["Broken"],  # who cannot move closer
    "fear1:approach:4:14:2:0": ["Broken"],
    "fear1:approach:2:14:0:1": ["Wolf", "Grey Widow"],  # it could mean either, so it asks
    "fear1:engage:2:14:0:1": ["Wolf", "Grey Widow"],
}
# Joining under a second name asks whether it is another character. Yes gives release 2's result.
ASKS_FIRST = "fear1:sit-down:1:1:0:0"
# Under `rolls:table` an insanity test now waits, and the Roll button gives release 1's result.
WAITS = {f"fear1:insanity-test:2:{who}": f"fear1:roll:2:25:{who}" for who in (3, 5)}


def each(name, of, named=str):
    cases = [pytest.param(s, case, id=f"{s.name} {named(case)}") for s in (FIRST, SECOND) for case in of(s)]
    return pytest.mark.parametrize(("sample", name), cases)


each_campaign = each("where", lambda sample: sample.campaigns)


@pytest.fixture(scope="session")
def migrated_rows(tmp_path_factory):
    async def rows_of(sample):
        url = sqlite_url(shutil.copy(sample.folder / "fearbot.sqlite", tmp_path_factory.mktemp("released")))
        await migrate(url)
        old = Database(url)
        async with old.read() as reading:
            rows = {
                part: [dict(row) for row in (await reading.execute(select(part))).mappings()]
                for part in metadata.sorted_tables
            }
        await old.close()
        return rows

    return {sample: asyncio.run(rows_of(sample)) for sample in (FIRST, SECOND)}


@pytest.fixture
async def stage(migrated_rows, table, sample):
    """The migrated database, loaded once the bot is up so that the first sweep cannot age it."""
    stage = Stage(table, sample)
    table.env.backend.advance_clock(86400)  # or new interactions would get the ids of stored ones
    await table.env.settle()
    async with table.database.write() as writing:
        for part in reversed(metadata.sorted_tables):
            await writing.execute(part.delete())
        for part, rows in migrated_rows[sample].items():
            if rows:
                await writing.execute(part.insert(), rows)
        if POSTGRES:  # rows that bring their own ids do not move its counter
            await writing.execute(text("SELECT setval('campaigns_id_seq', max(id)) FROM campaigns"))
    return stage


def assert_state(export, then):
    assert as_far_as(export, state_of(then)) == state_of(then)


def as_now(words):
    return re.sub(r"#([0-9]+) ", r"Change \1:", words)


def secrets_in(text, sample, where):
    return [secret for secret in SECRETS[sample].get(where, ()) if secret in text]


@each_campaign
async def test_the_database_exports_as_it_did(stage, sample, where):
    now, then = await stage.export(where), sample.read(f"{where}-campaign.json")
    assert_state(now, then)
    assert now["history"] == then["history"]


@each_campaign
async def test_the_export_imports_whole(table, sample, where):
    data, then = (
        (sample.folder / f"{where}-campaign.json").read_bytes(),
        sample.read(f"{where}-campaign.json"),
    )
    await table.gm("campaign import", file=("old.json", data))
    now = await table.gm.export()
    assert now["campaign"].pop("name").startswith(then["campaign"].pop("name"))
    assert_state(now, then)
    assert now["history"] == then["history"]


@each_campaign
async def test_every_undo_gives_what_it_gave(stage, sample, where):
    gm, then = stage.person("gm", where), sample.read(f"{where}-campaign.json")
    history = then["history"]
    for undo in (undo for undo in sample.read("undos.jsonl") if undo["where"] == where):
        await gm("undo")
        now, then = await gm.export(), changed(then, undo["changes"])
        history[undo["entry"] - 1]["undone"] = True
        assert_state(now, then)
        assert now["history"][: len(history)] == history
    assert (await gm("undo")).private
    assert await gm.export() == now


def name_of(step):
    return " ".join((step["who"], step.get("press") or f"{step['where']} {step['command']}"))


@pytest.mark.slow
@each("step", lambda sample: sample.read("afterwards.jsonl"), name_of)
async def test_a_button_or_command_does_what_it_did(stage, sample, step):
    where = step["where"]
    shown = await stage.take(step)
    if sample is FIRST and (roll := WAITS.get(step.get("press"))) and step["entries"]:
        shown, step = await stage.take(step | {"press": roll}), step | {"entries": step["entries"] + 1}
    if step.get("press") == ASKS_FIRST:
        label = next(label for label, (_, id) in shown.buttons.items() if re.search("same-player.*:0$", id))
        shown, step = await stage.person(step["who"], where).press(shown, label), copy.deepcopy(step)
        step["public"] = False
        step["changes"]["characters"][-1]["id"] += 1  # the question took one
    now, before = await stage.export(where), sample.read(f"{where}-campaign.json")
    if sample is SECOND and (words := STOPPED.get(step["press"].partition("@")[0])):
        step = step | {"changes": {}, "entries": 0, "public": shown.edited, "shows": words}
    assert_state(now, changed(before, step["changes"]))
    assert len(now["history"]) == len(before["history"]) + step["entries"]
    assert shown.private != step["public"]
    assert all(
        as_now(words) in shown for words in step.get("shows", ()) if (step.get("press"), words) not in BARRED
    )
    assert not any(as_now(words) in shown for words in step.get("hides", ()))
    if step.get("command") != "source reveal":
        assert not secrets_in(shown.public if step["who"] in ("gm", "deputy") else shown.text, sample, where)


def test_every_button_id_reads_with_and_without_its_card():
    ids = {step["press"].partition("@")[0] for step in SECOND.read("afterwards.jsonl")}
    assert len({id.split(":")[1] for id in ids}) == 38
    for id in (id + card for id in ids for card in ("", "@7.0", "@7.2")):
        assert Press.read(id).custom_id == id


def says_the_same(then, now):
    """Every figure and every name, though cards now write out what release 1 shortened."""
    figures = [sorted(re.findall("[0-9]+", line)) for line in (then, now)]
    return figures[0] == figures[1] and all(name in now for name in re.findall("[A-Z][a-z]{2,}", then))


@each("then", lambda sample: sample.read("history.jsonl"), lambda then: f"{then['who']} {then['where']}")
async def test_history_reads_as_it_did(stage, sample, then):
    lines = await stage.history(then["who"], then["where"])
    unread = iter(lines)
    for sentence in then.get("lines", ()):
        assert any(says_the_same(sentence, line) for line in unread), f"missing or out of order: {sentence}"
    for fact in then.get("facts", ()):
        assert re.search(rf"\b{re.escape(fact)}\b", "\n".join(lines)), f"not told: {fact}"
    if then["who"] != "gm":
        assert not secrets_in("\n".join(lines), sample, then["where"])
