"""History that a release stored reads correctly today, and is never rewritten."""

import re
from collections import Counter

import pytest

from tests.cards.oracle import CORRUPTION, IP, Replay, gains_of
from tests.released import test_data
from tests.table import dump

migrated_rows, stage = test_data.migrated_rows, test_data.stage
pytestmark = [
    test_data.each("where", lambda sample: [name for name in sample.campaigns if name != "open"]),
    pytest.mark.parametrize("opened", ["migrated", "imported"]),
]
_MOVE = rf"([+−])(\d+) ({IP}|{CORRUPTION})"


@pytest.fixture
async def gm(stage, table, sample, where, opened):
    """The GM of the stored campaign. Whatever a test then does must leave its history as it was."""
    gm, name = stage.person("gm", where), f"{where}-campaign.json"
    if opened == "imported":
        gm = table.gm
        await gm("campaign import", file=(name, (sample.folder / name).read_bytes()))
    rows = (await dump(table.database))["entries"]
    yield gm
    assert rows and set(rows) <= set((await dump(table.database))["entries"])


@pytest.fixture
def replay(sample, where):
    return Replay(sample.read(f"{where}-campaign.json"), made={})


def moves(text):
    found = re.findall(_MOVE, text)
    return [(track, int(points) * (-1 if sign == "−" else 1)) for sign, points, track in found]


async def every_page(gm, command, **options):
    pages = [await gm(command, **options)]
    texts = [pages[0].text]
    while "Older" in pages[-1].buttons:
        pages.append(await gm.press(pages[-1], "Older"))
        texts.append(pages[-1].text)
    return "\n".join(texts)


async def test_history_has_every_change_with_its_dice_and_marks_the_undone(gm, replay):
    _, *parts = re.split(r"^Change (\d+): ", await every_page(gm, "history"), flags=re.MULTILINE)
    told = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    for number, entry in replay.entries.items():
        assert ("· undone" in told[number].partition("\n")[0]) == entry["undone"]
        for points in (points for event in entry["events"] for points in gains_of(event).values()):
            assert re.search(rf"\b{abs(points)} ({IP}|{CORRUPTION})", told[number])
    for happening in (h for h in replay.happenings if h.die and h.name in replay.characters):
        assert re.search(rf"\b{happening.die}\b", told[happening.entry])


async def test_insanity_lists_each_cost_that_stands_and_no_other(gm, replay):
    track = CORRUPTION if replay.export["campaign"]["rules"] == "4e" else IP
    for character in replay.export["characters"]:
        text = await every_page(gm, "insanity", character=character["name"])
        costly = [h for h in reversed(replay.of(character["name"])) if track in h.gains]
        total = character[f"{track.lower()}_points"]
        brought_forward = total - sum(h.gains[track] for h in costly)
        expected = filter(None, [*(h.gains[track] for h in costly), brought_forward])
        assert moves(text) == [(track, points) for points in expected]
        assert f" · {total} {track}" in text
        assert set(map(int, re.findall(r"Rolled (\d+)", text))) <= {h.die for h in costly}


async def test_the_summary_has_the_gains_and_the_losses_of_the_scene(gm, replay):
    summary = await gm("scene end")
    if not (round := replay.export["campaign"]["round"]):
        assert summary.refused("No scene is running")
        return
    assert re.search(rf"\b{round} rounds?\b", summary.text)
    scene = [h for h in replay.standing if h.scene == replay.main]
    start = next((h.entry for h in scene if (h.name and h.source) or h.kind == "effect-set"), replay.last + 1)
    for name in (character["name"] for character in replay.export["characters"]):
        theirs = [h for h in scene if h.name == name and h.entry >= start]
        lines = "\n".join(line for line in summary.text.splitlines() if line.startswith(name))
        assert apart(moves(lines)) == apart(gain for h in theirs for gain in h.gains.items()), name


def apart(moved):
    """Return the sum of the gains and the sum of the losses, for each track."""
    sums = Counter()
    for track, points in moved:
        sums[track, points > 0] += points
    return dict(sums)
