import gzip
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.compat.release_1.events import Kind
from bot.errors import Refusal
from bot.files.exports import compression, export_reader, export_writer
from bot.rules.base import limits
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character
from bot.rules.model.event import Entry, Event, Ref
from bot.service.records.lookups import Board
from bot.ui.cards import party
from bot.ui.cards.parts import event_lines

STORED = (Path(__file__).parents[1] / "stored/format-1/chart-campaign.json").read_bytes()


def with_change(path, value):
    whole = node = json.loads(STORED)
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = value
    return json.dumps(whole).encode()


def paths(node, path=()):
    for step, child in (
        node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    ):
        yield (*path, step)
        yield from paths(child, (*path, step))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("format",), 2, "format 2"),
        (("campaign", "rules"), "5e", "In `campaign`"),
        (("campaign", "chart"), "row = []", "not a chart file"),
        (("characters", 0, "cl"), 201, r"<= 200 - at `\$\[0\].cl`"),
        (("characters", 0, "name"), "x" * 65, "Character 1 .*64 characters"),
        (("characters", 0, "name"), "GRETA", "greta stands twice"),
        (("characters", 0, "player"), "9" * 19, "player"),
        (("characters", 0, "effect", "name"), "Peckish", "Peckish is not an effect"),
        (("characters", 0, "encounters", 0, "source"), 999, "source 999 is not in"),
        (("characters",), [{"name": f"N{n}", "cl": 1} for n in range(201)], "the limit is 200"),
        (("creatures", 0, "rating"), 1001, "In `creatures`"),
        (("history", 1, "number"), 1, "History entry 1: it is out of order"),
        (("history", 1, "events", 0, "kind"), "coup", "History entry 2"),
    ],
)
def test_an_import_answers_to_the_same_limits_as_the_commands(path, value, cause):
    with pytest.raises(Refusal, match=cause):
        export_reader.read(with_change(path, value))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: STORED[:-40], "truncated"),
        (lambda: gzip.compress(STORED)[:-40], "cut short"),
        (lambda: gzip.compress(b" " * (limits.UNPACKED_EXPORT + 1), 1), "64 MB"),
        (lambda: b'{"name": "Hans"}', "not a whole fearbot export"),
        (lambda: b'{"format":1,"x":' + b"[" * 100_000, "not a whole fearbot export"),
    ],
)
def test_what_is_not_a_whole_export(make, cause):
    with pytest.raises(Refusal, match=cause):
        export_reader.read(make())


@settings(max_examples=400)
@given(
    st.sampled_from(list(paths(json.loads(STORED)))),
    st.sampled_from([None, 0, -1, 10**9, 2**70, "", "\0", "x", True, [], {}]),
)
def test_whatever_is_accepted_can_be_shown(path, value):
    try:
        restored = export_reader.read(with_change(path, value))
    except Refusal:
        return
    assert all(
        event_lines.sentence(event) is not None
        for written in restored.history
        for event in export_reader.entry(written).events
    )
    for character in (None, *restored.state.characters.values()):
        assert party.status(Board(1, restored.name, restored.state, character)).title


def test_a_long_history_is_packed_then_split_and_the_first_file_always_imports():
    noise, hans = random.Random(1), Character(1, "Hans", {"CL": 42}, insanity=3000, lifetime=3000)
    entries = [
        Entry(
            number,
            0,
            None,
            "/ip add",
            (Event(Kind.IP, Ref(1, "Hans"), ip=1, note=noise.randbytes(20).hex()),),
        )
        for number in range(3000, 0, -1)
    ]
    history, state = list(map(export_writer.entry_json, entries)), Campaign(characters={1: hans})
    assert list(export_writer.write("Long", state, history, 1_000_000)) == ["long.json"]
    assert list(export_writer.write("Long", state, history, 200_000)) == ["long.json.gz"]
    first, *older = files = export_writer.write("Long", state, history, 50_000).values()
    assert older and max(map(len, files)) <= 50_000
    unpacked = (gzip.decompress(data) if data[:1] != b"{" else data for data in files)
    assert sorted(e["number"] for data in unpacked for e in json.loads(data)["history"]) == list(
        range(1, 3001)
    )
    restored = export_reader.read(first)
    assert (
        sum(event.ip for written in restored.history for event in export_reader.entry(written).events) == 3000
    )
    with pytest.raises(Refusal, match="only older history"):
        export_reader.read(older[0])


def test_a_gzipped_export_reads_the_same_a_block_at_a_time_or_whole(monkeypatch):
    monkeypatch.setattr(compression, "BLOCK", 300)
    was = export_reader.read(STORED)
    entries = [export_reader.entry(written) for written in was.history]
    history = compression.Packed()
    for last in range(len(entries), 0, -4):
        history.extend([export_writer.entry_json(entry) for entry in entries[max(last - 4, 0) : last][::-1]])
    (ours,) = export_writer.write(was.name, was.state, history, 1_000_000).values()

    def read(text):
        restored = export_reader.read(gzip.compress(text))
        return restored.state, [export_reader.entry(written) for written in restored.history]

    assert len(list(compression.in_blocks(gzip.compress(ours))[1])) > 3
    laid_out_otherwise = [
        json.dumps(json.loads(ours), indent=1).encode(),
        ours[:-2] + b',"x":[1]}\n',
        ours + b"\n",
    ]
    for text in laid_out_otherwise:
        assert compression.in_blocks(gzip.compress(text)) is None
        assert read(text) == read(ours) and read(text)[1] == entries
    for broken, cause in [
        (ours[:-3] + b",\n]}\n", "not a whole fearbot export"),
        (ours + ours, "not a whole fearbot export"),
        (ours.replace(b'{"number":9,', b'{"number":2,'), "History entry 2: it is out of order"),
        (ours.replace(b'{"number":9,', b'{"number":"9",'), r"In `history`.*\$\[8\]"),
    ]:
        with pytest.raises(Refusal, match=cause):
            read(broken)
    monkeypatch.setattr(limits, "UNPACKED_EXPORT", len(ours) - 1)
    with pytest.raises(Refusal, match="unpacks to over the limit"):
        read(ours)


@pytest.mark.parametrize("value", ["from my tool", 1.5, None, [1], {"a": 1}])
def test_another_program_s_value_under_a_later_key_is_ignored(value):
    def read(*added):
        keys = dict.fromkeys(added, value)
        character, creature = {"name": "A", "cl": 30} | keys, {"name": "Ox"} | keys
        file = {"format": 1, "campaign": {"name": "X"} | keys, "characters": [character]}
        return export_reader.read(json.dumps(file | {"creatures": [creature]} | keys).encode()).state

    later = "notes retired modifiers own language npcs shown mutations fears broken fortune_points"
    assert read(*later.split()) == read()
