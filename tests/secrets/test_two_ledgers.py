"""Two campaigns that differ only in Hans's private ledger look the same to every other player.

Anna plays Hans, so she is not among the watchers. He rolls last, so his own tests shift nobody's dice.
"""

import random

import pytest

from tests.secrets.watched import Watched

RULE_SETS = {"chart": {"rating": 45}, "1e": {}, "2e": {}, "4e": {"rating": 2}}
ROLLS = ("bot", "button", "table")
STEPS = 80
HANS = {"who": "Hans"}
CAUSE = ("the well", "the crypt")
AFFLICTION = {"name": ("Howling", "Third Eye"), "note": ("at the moon", "on the neck")}
LOOKS = [
    *(
        ("ben", command, {})
        for command in ("status", "history", "insanity", "character list", "campaign show")
    ),
    *(("ben", command, {"character": "Hans"}) for command in ("status", "history", "insanity")),
    ("ben", "odds", {"source": "dragon", "who": "party"}),
    ("ben", "corruption", {"who": "party"}),
    ("ben", "disorder test", HANS),
    ("ben", "complete", {"typed": ""}),
    ("ben", "panel", {"label": "Open my ledger"}),
    ("ben", "press", {"label": "Open my ledger"}),
    ("cara", "insanity", {}),
    ("cara", "panel", {"label": "Refresh"}),
    *((who, command, {}) for who in ("anna", "gm") for command in ("status", "insanity", "character list")),
    ("anna", "status", {"character": "Hans"}),
    ("anna", "odds", {"source": "dragon"}),
    ("gm", "odds", {"source": "dragon", "who": "party"}),
]


class World(Watched):
    watchers = ("ben", "cara")
    completed = ("who", "character", "name", "reason")

    async def prepare(self, rules, rolls):
        gm = self.table.gm
        await gm("campaign claim")
        await gm("campaign settings", rules=rules, rolls=rolls, ledgers="private", pings=True)
        for name, player in (("Greta", self.table.ben), ("Hans", self.table.anna)):
            await gm(
                "character add",
                name=name,
                cl=35,
                wp=35,
                profile="T 30",
                fate=9,
                resilience=3,
                player=player.actor,
            )
        await self.begin()


async def worlds(table, rules, rolls):
    pair = World(table, 0), World(table.elsewhere(), 1)
    for world in pair:
        await world.prepare(rules, rolls)
    return pair


async def alike(pair, steps):
    """Play the steps in both, and return all that was seen."""
    everything = []
    for number, step in enumerate(steps):
        seen = await pair[0].play(number, *step)
        assert seen == await pair[1].play(number, *step), (number, step)
        everything += seen
    first, second = [await world.table.state() for world in pair]
    assert first.characters != second.characters
    return str(everything)


def gift(rules, first, second):
    if rules == "4e":
        return "gm", "corruption", {**HANS, "points": (first, second)}
    return "gm", "ip add", {**HANS, "points": (str(first), str(second)), "reason": CAUSE}


def horror(rules, **roll):
    if rules == "4e":
        return "gm", "corruption", {**HANS, "exposure": ("moderate", "major"), **roll}
    return "gm", "ip add", {**HANS, "points": ("1", "2"), "reason": CAUSE, "test": True, **roll}


def party_file(rules, *rows):
    column = "corruption" if rules == "4e" else "ip"
    return {"file": tuple(("party.csv", f"name,wp,{column}\n{row}\n".encode()) for row in rows)}


def any_step(rng, rules):
    pick, anywhere = rng.choice, rng.choice(["", "", "", " below"])
    gm, anna, ben = (who + anywhere for who in ("gm", "anna", "ben"))
    return pick(
        [
            gift(rules, pick([1, 2]), pick([3, 7])),
            ("gm", *gift(rules, 2, 2)[1:2], {"who": "Greta", "points": 2 if rules == "4e" else "2"}),
            horror(rules, **pick([{}, {"roll": (1, 99)}])),
            (gm, "fear", {"source": pick(["dragon", "bloodthirster", "ghoul"]), "another": True}),
            (gm, "terror", {"source": "mist", "hidden": True, **RULE_SETS[rules]}),
            (gm, pick(["round", "round", "undo", "scene end", "scene merge"]), {}),
            (gm, pick(["round", "undo"]), {}),
            ("gm below", "scene split", {"who": pick(["Hans", "Greta"])}),
            (pick([anna, ben]), "test", {"stat": "WP"}),
            (pick([ben, gm]), "press", {"label": pick(["Roll", "Roll the rest", "Next round", "Undo"])}),
            (ben, "panel", {"place": rng.randrange(8)}),
            (ben, "then", {"place": rng.randrange(4)}),
            *(pick(LOOKS) for _ in range(3)),
        ]
    )


@pytest.mark.parametrize(
    ("rules", "rolls", "seed"),
    [
        pytest.param(
            rules, rolls, seed, marks=[pytest.mark.slow] * ((rules, rolls, seed) != ("1e", "table", 0))
        )
        for rules in RULE_SETS
        for rolls in ROLLS
        for seed in range(2)
    ],
)
async def test_another_player_cannot_tell_the_ledgers_apart(table, rules, rolls, seed):
    rng = random.Random(f"{rules} {rolls} {seed}")
    opening = [gift(rules, 1, 9), ("gm", "disorder add", {**HANS, **AFFLICTION})]
    pair = await worlds(table, rules, rolls)
    assert "something to read in private for Hans" in await alike(pair, opening)
    for world in pair:
        await world.begin()
    seen = await alike(pair, [*(any_step(rng, rules) for _ in range(STEPS)), *LOOKS])
    assert "Round 1" in seen and "Hans" in seen


def stories(rules):
    fight = ("gm", "fear", {"source": "dragon", "who": "Hans", "roll": 99})
    undo = ("gm", "undo", {})
    return {
        "a new character": [
            ("gm", "character add", {"name": "Otto", "wp": 30, "insanity": (2, 7)}),
            undo,
            ("gm", "character add", {"name": "Otto", "wp": 30, "insanity": (0, 7)}),
        ],
        "an import": [
            ("gm", "character import", party_file(rules, "Hans,36,1", "Hans,36,7")),
            undo,
            ("gm", "character import", party_file(rules, "Otto,20,0", "Otto,20,3")),
        ],
        "the welcome card": [
            *(("gm", "character remove", {"character": name}) for name in ("Hans", "Greta")),
            ("cara", "fear", {"source": "dragon"}),
            ("anna", "character add", {"name": "Hans", "cl": 35, "wp": 35}),
            gift(rules, 1, 9),
            ("gm", "disorder add", {**HANS, **AFFLICTION}),
            ("ben", "character add", {"name": "Greta", "cl": 35, "wp": 35}),
            ("gm", "then", {"label": "Start the test", "of": "cara"}),
        ],
        "a dark deal": [
            gift(rules, 1, 6),
            fight,
            ("anna", "fortune spend", {"use": "dark-deal"}),
            ("anna", "press", {"label": "Roll"}),
            undo,
            ("gm", "fortune spend", {**HANS, "use": "dark-deal", "roll": 98}),
            ("gm", "scene end", {}),
        ],
        "Fortune on a horror test": [
            horror(rules, roll=(98, 99)),
            ("anna", "fortune spend", {}),
            undo,
            ("gm", "fortune spend", {**HANS, "roll": (1, 97)}),
        ],
        "a reroll of a horror test": [
            horror(rules, roll=(1, 99)),
            ("gm", "reroll", {**HANS, "roll": (99, 1)}),
        ],
        "a test that is due": [
            gift(rules, 12, 14),
            fight,
            ("gm", "disorder test", {**HANS, "roll": (1, 99)}),
            ("gm", "round", {}),
            ("gm", "scene end", {}),
        ],
        "a cure and a farewell": [
            gift(rules, 1, 9),
            ("gm", "disorder add", {**HANS, **AFFLICTION}),
            ("gm", "disorder remove", {**HANS, "name": AFFLICTION["name"]}),
            undo,
            ("anna", "fate spend", {**HANS, "reason": "death"}),
            ("gm", "character remove", {"character": "Hans"}),
            undo,
            ("gm", "character edit", {"character": "Hans", "retired": True}),
        ],
    }


@pytest.mark.parametrize(
    ("rules", "rolls", "story"),
    [
        pytest.param(rules, rolls, story, marks=[pytest.mark.slow] * ((rules, rolls) != ("4e", "bot")))
        for rules in RULE_SETS
        for rolls in ROLLS
        for story in stories(rules)
        if rules == "4e" or story != "a dark deal"
    ],
)
async def test_each_way_to_change_a_ledger_tells_nothing_of_it(table, rules, rolls, story):
    seen = await alike(await worlds(table, rules, rolls), [*stories(rules)[story], *LOOKS[:8]])
    assert "Hans" in seen and (story != "the welcome card" or "Round 1" in seen)
