"""Two campaigns that differ only in the GM's secrets look the same to every player.

Both get the same commands and dice. Hidden sources are all dreadful enough to have the same consequences, so
nothing at all may differ. Left out is what shows a secret on purpose: a reveal, or a GM's open test of it.
"""

import random

import pytest

from tests.secrets.watched import Watched

# What the GM adds to make any text a source.
RULE_SETS = {"chart": {"rating": 45}, "1e": {}, "2e": {}, "4e": {"rating": 2}}
STEPS = 120

# Each row is one secret as the first and the second campaign have it.
OWN = ("The Grey Widow", "Count Vlad")
HIDDEN = [OWN, ("Wraith", "Banshee"), ("Bloodthirster", "Lord of Change")]
BESTIARIES = (
    "The Grey Widow,300,terror\nWraith,310,terror\nDragon,7,fear\nMother Mould,33,fear",
    "Count Vlad,400,terror\nBanshee,500,terror\nTroll,150,terror\nGhoul King,9,neither",
)
IN_BOTH = "Old Bones,44,fear\nBloodthirster,320,terror\nLord of Change,450,terror"
# The same, for rules whose ratings stop at 10. No Fear this great is overcome in the time.
SMALL = (
    "The Grey Widow,9,fear\nWraith,10,fear\nDragon,1,fear\nMother Mould,3,fear",
    "Count Vlad,10,fear\nBanshee,9,fear\nTroll,4,terror\nGhoul King,,neither",
)
SMALL_IN_BOTH = "Old Bones,2,fear\nBloodthirster,9,fear\nLord of Change,10,fear"
UNSHOWN = ["The Grey Widow", "count vlad", "Mother Mould", "ghoul king"]
RERATED = ["dragon", "Troll", "wraith", "banshee"]
ALIKE = ["ghoul", "Old Bones", "6 skeletons", "bear"]
NEAR = ["grey mist", "mother of mist", "vlad the mist", "widow maker"]
BEGUN = ["the grey", "count v", "mother", "the grey widdow", "cont vlad"]
UNSEEN = ["Something unseen", "something unseen 2", "some"]
ANY = UNSHOWN + RERATED + ALIKE + NEAR + BEGUN + UNSEEN
CARD_BUTTONS = ["Join the test", "Approach", "Engaged", "Roll", "Next round", "Out of sight", "Undo", "Older"]
# Each is true of a hidden source in one campaign alone.
HANS, GRETA = "hatred (wraith), prejudice (bloodthirster)", "animosity (banshee), phobia (wraith)"
# Once it has been hidden, the GM can name it without saying so again.
OPENING = [("gm", "fear", {"source": OWN, "hidden": True}), ("gm", "source remove", {"source": OWN})]


def steps(rng, any_text, spends=False):
    """Who types what. A pair in `source` or `name` gives each campaign its own."""
    pick, player = rng.choice, rng.choice(["anna", "ben"])
    score = {"score": pick([40, 100, 200]), **pick([{}, {"roll": 3}])}
    anywhere = pick(["", "", " below"])
    secret_test = {"stat": ("CL", "WP"), "modifier": (10, -20), "hidden": True}
    return [
        (f"gm{anywhere}", "test", {**secret_test, "who": pick(["party", "Greta"])}),
        (f"gm{anywhere}", "test", {"stat": "WP", "who": "party"}),
        (player + anywhere, "test", {"stat": pick(["WP", "Leadership"]), **pick([{}, {"versus": "30"}])}),
        (player + anywhere, "panel", {"place": rng.randrange(12)}),
        (player + anywhere, "panel", {"place": rng.randrange(3)}),
        ("gm below", "scene split", {"who": pick(["Hans", "Greta"])}),
        ("gm below", "fear", {"source": pick(HIDDEN), "hidden": True}),
        ("gm below", pick(["round", "undo", "scene end", "scene merge", "status"]), {}),
        (f"{player} below", pick(["status", "history"]), {}),
        (f"{player} below", pick(["fear", "odds"]), {"source": pick(UNSEEN + UNSHOWN[2:])}),
        ("gm", pick(["fear", "terror"]), {"source": pick(HIDDEN), "hidden": True, "who": "Hans"}),
        ("gm", "fear", {"source": pick(HIDDEN), "hidden": True, "another": pick([True, False])}),
        ("gm", "fear", {"source": OWN, "another": pick([True, False])}),
        ("gm", "fear", {"source": pick(ALIKE)}),
        ("gm", "fear", {"source": pick(NEAR), **any_text}),
        ("gm", "fear", {"source": pick(["dragon", "troll", "ghoul", OWN]), **score}),
        ("gm", "source remove", {"source": pick([OWN, "ghoul", "bear"])}),
        ("gm", pick(["source out-of-sight", "engage", "approach"]), {"source": OWN, "who": "Hans"}),
        ("gm", "creature add", {"name": pick([("Dragon", "Troll"), ("Grub", "Dread Grub")]), "rating": 61}),
        ("gm", pick(["round", "round", "undo", "scene end", "status", "insanity"]), {}),
        ("gm", "reroll", {"who": "Hans"}),
        ("gm", "modifier add", {"who": "party", "amount": -1, "against": pick([OWN, "undead", "daemon"])}),
        ("gm", "campaign settings", {"rolls": pick(["bot", "button", "table", "table"])}),
        (player, "fear", {"source": pick([*ALIKE, "bloodthirster", *UNSEEN]), **pick([{}, {"roll": 3}])}),
        (player, "fear", {"source": pick(NEAR + BEGUN)}),
        (player, "fear", {"source": pick(RERATED + UNSHOWN[2:])}),
        (player, pick(["fear", "terror"]), {"source": pick(UNSHOWN + RERATED), **score}),
        (player, "fear", {"source": pick(UNSEEN + NEAR + BEGUN), **score}),
        (player, "fear", {"source": UNSEEN[0], "score": 200}),
        ("cara", "fear", {"source": pick(ANY), **pick([{}, {"who": "Hans"}])}),
        (player, "odds", {"source": pick(UNSHOWN + RERATED)}),
        (player, "odds", {"source": pick(ANY)}),
        ("cara", "fear", {"source": pick(UNSHOWN)}),  # who has no character, so nothing is rolled
        (player, pick(["engage", "approach", "source remove", "source reveal"]), {"source": pick(ANY)}),
        (player, pick(["creature add", "creature remove"]), {"name": pick(ANY)}),
        (player, pick(["creature list", "history", "status", "insanity", "campaign show"]), {}),
        (pick([player, "gm"]), "press", {"label": pick(CARD_BUTTONS)}),
        (player, "panel", {"label": pick(["Approach", "Engaged"])}),
        ("gm", "panel", {"label": "Out of sight"}),
        (player + anywhere, "complete", {"typed": pick(["", "", "o", "dr", "tro", *ANY])}),
    ] + [
        ("anna", "fortune spend", {"who": "Hans", "use": pick(["reroll", "sl", "dark-deal"])}),
        (player, "press", {"label": "Reroll or spend a point"}),
        (player, "panel", {"label": pick(["Test for Corruption", "Move closer", "It comes closer"])}),
        ("gm", "fear", {"source": pick(HIDDEN), "hidden": True, "another": True}),
    ] * spends


class World(Watched):
    async def prepare(self, rules):
        gm = self.table.gm
        await gm("campaign claim")
        await gm("campaign settings", rules=rules, rolls="table")
        await gm("character add", name="Hans", cl=42, wp=35, player=self.table.anna.actor)
        await gm("character add", name="Greta", cl=30, wp=45, player=self.table.ben.actor)
        own, shared = (SMALL, SMALL_IN_BOTH) if rules == "4e" else (BESTIARIES, IN_BOTH)
        rows = f"name,rating,causes\n{own[self.side]}\n{shared}\n"
        assert "7 added" in await gm("creature import", file=("secrets.csv", rows.encode()))
        if rules == "4e":
            await gm("fate set", who="party", points=9)
            await gm("creature add", name=OWN[self.side], corruption=("major", "none")[self.side])
            for daemon in HIDDEN[2]:
                await gm("creature add", name=daemon, size="average")
        await gm("character edit", character="Hans", traits=HANS, skills="Leadership 60, Intimidate 50")
        await gm("character edit", character="Greta", traits=GRETA, skills="Perception 40")
        await self.begin()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["chart", "1e", "2e", "4e"])
async def test_players_cannot_tell_the_campaigns_apart(table, rules, seed):
    first, second = World(table, 0), World(table.elsewhere(), 1)
    for world in (first, second):
        await world.prepare(rules)
    rng, everything = random.Random(seed), []
    for number in range(STEPS):
        step, dice = rng.choice(steps(rng, RULE_SETS[rules], rules == "4e")), rng.random()
        step = OPENING[number] if number < len(OPENING) else step
        seen = await first.play(dice, *step)
        assert seen == await second.play(dice, *step), (number, step)
        everything += seen
    assert "Something unseen" in str(everything) and len(everything) > STEPS / 2
    assert (await first.table.gm.export())["hidden"] != (await second.table.gm.export())["hidden"]


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_a_modifier_does_not_say_what_is_hidden(table, rules):
    """One is undead, and Hans is immune to it. The other is not, and he passes by a good roll."""
    seen = []
    for side, world in enumerate((World(table, 0), World(table.elsewhere(), 1))):
        await world.prepare(rules)
        await world.table.gm(
            "creature add", name=OWN[side], rating=1, causes="fear", family=("undead", "brood")[side]
        )
        await world.table.gm("character edit", character="Hans", cl=200, wp=200)
        hans = {"who": "Hans"}
        looks = [
            *(("anna", command, {}) for command in ("status", "history", "creature list")),
            ("anna", "status", {"character": "Hans"}),
            ("anna", "odds", {"source": "zombie"}),
            ("anna", "odds", {"source": UNSHOWN[0]}),
            ("anna", "complete", {"typed": ""}),
            ("anna", "complete", {"typed": "broo"}),
        ]
        story = [
            ("gm", "modifier add", {"immune": True, "against": "undead", "rounds": 1, **hans}),
            ("gm", "modifier add", {"amount": 5, "against": OWN, **hans}),
            ("gm", "fear", {"source": OWN, "hidden": True, "roll": 1, **hans}),
            ("gm", "modifier add", {"amount": 7, "against": ("undead", "brood"), **hans}),
            ("gm", "modifier add", {"amount": 9, "against": "undead", **hans}),
            *looks,
            ("gm", "modifier remove", {"who": "party", "reason": "+5"}),
            ("gm", "undo", {}),
            ("gm", "round", {}),
            ("anna", "fear", {"source": UNSEEN[0]}),
            ("gm", "scene end", {}),
            *looks[:2],
        ]
        seen.append([(step, await world.play(0, *step)) for step in story])
    for first, second in zip(*seen, strict=True):
        assert first == second
    assert "Something unseen" in str(seen) and "against something secret" in str(seen)


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_a_player_who_guesses_a_hidden_name_learns_nothing(table, rules):
    """The guess is right in the first campaign, and wrong in the second."""
    guess = {"source": OWN[0]}
    story = [
        ("gm", "fear", {"source": OWN, "hidden": True}),
        ("gm", "source out-of-sight", {"source": OWN, "who": "Hans"}),
        ("gm", "scene end", {}),
        ("gm", "modifier add", {"who": "party", "amount": 5, "against": OWN, "lasting": True}),
        ("anna", "fear", guess),
        ("anna", "status", {"character": "Hans"}),
        ("anna", "creature list", {}),
        ("anna", "odds", guess),
        ("anna", "complete", {"typed": "the gr"}),
        ("gm", "modifier add", {"who": "party", "amount": 7, "against": OWN}),
        ("gm", "fear", {"source": OWN, "another": True}),
        ("anna", "history", {}),
    ]
    first, second = World(table, 0), World(table.elsewhere(), 1)
    for world in (first, second):
        await world.prepare(rules)
    for step in story:
        seen = await first.play(0, *step)
        assert seen == await second.play(0, *step), step
    assert "Something unseen" in str(seen)


async def test_a_secret_test_in_one_campaign_alone_edits_no_card(table):
    first, second = World(table, 0), World(table.elsewhere(), 1)
    for world in (first, second):
        await world.prepare("4e")
        await world.play(0, "gm", "fear", {"source": "Old Bones", "roll": 99, "who": "Hans"})
        assert "Undo" in str(await world.play(0, "gm", "status", {})) and "Round 1" in world.answer
    for command, options in (("test", {"stat": "WP", "who": "party", "hidden": True}), ("undo", {})):
        assert await first.play(0, "gm", command, options) == [] and "Will Power" in first.answer
        look = ("ben", "creature list", {})
        assert await first.play(0, *look) == await second.play(0, *look)
