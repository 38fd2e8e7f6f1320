"""Whatever is played, under any rule set, the books balance and every step can be taken back."""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.errors import Refusal
from bot.files.importing.creatures import Listing
from bot.rules.base import limits
from bot.rules.fourth_edition import FourthEdition
from bot.rules.model.sheet_values import Sheet
from bot.service.admin import campaigns, house
from bot.service.characters import exposure, modifiers, npcs, party, sanity, spending
from bot.service.core.rules_service import RulesService
from bot.service.fight import fear, rolls, scene
from bot.service.records import archive, history
from bot.storage import journal
from bot.storage.database import Database
from bot.storage.maintenance.migrate import migrate
from bot.ui.cards import results
from tests.conftest import POSTGRES, empty_postgres, sqlite_url
from tests.table import LoadedDice, caller, stored

PROFILES = {
    "Hans": {"CL": 42, "I": 35},
    "Greta": {"WP": 20, "T": 25},
    "Otto": {"S": 3, "CL": 5, "WP": 70, "T": 3},
}
SPECIES = {"Greta": "halfling"}
name = st.sampled_from(list(PROFILES))
NPC = {"CL": 25, "WP": 25, "T": 30}
npc = st.sampled_from(["Watchmen", "Dog"])
who = name | st.just("party") | st.sampled_from(["everyone", "npcs", "Watchmen", "Watchmen 2", "Dog"])
source = st.sampled_from(["bear", "ghoul", "necromancer", "dragon", "bloodthirster"])
none = st.none()


def step(change, *arguments):
    return st.tuples(st.just(change), *arguments)


FIGHT = st.one_of(
    step(scene.end_round, st.integers(1, 3)),
    step(scene.approach, who, none | source),
    step(scene.engage, who, none | source),
    step(scene.out_of_sight, who, none | source),
    step(scene.corner, who, st.booleans()),
    step(scene.remove_source, source),
    step(rolls.reroll, name, none | st.integers(1, 100), none, none | st.just(20)),
    step(rolls.roll_the_rest, st.just(limits.TALLY)),
    step(sanity.test_insanity, who),
)
POINTS = st.one_of(
    step(spending.spend, st.just("fortune"), who, st.sampled_from(["reroll", "sl", "dark-deal", "other"])),
    step(spending.spend, st.just("fortune"), who, st.sampled_from(["reroll", "dark-deal"])),
    step(spending.spend, st.just("resolve"), who, st.sampled_from(["immunity", "broken", "fatigued"])),
    step(spending.spend, st.just("resolve"), who, st.sampled_from(["will-not-fail", "deny-mutation"])),
    step(spending.refresh, st.sampled_from(["fortune", "resolve"]), who, none | st.integers(-1, 1)),
    step(exposure.expose, who, st.sampled_from(["minor", "major"]), none, st.just(0), none),
    step(exposure.adjust, who, st.sampled_from([-4, 9])),
    step(sanity.test_insanity, who),
    step(modifiers.add, who, st.just(15), st.just(False), none | st.just(2), none | source, st.booleans()),
    step(modifiers.add, who, st.just(0), st.just(True), none | st.just(1), none | st.just("undead")),
    step(modifiers.remove, who),
    step(sanity.add_disorder, who, st.sampled_from(["Horns", "Scales"])),
    step(scene.set_effect, who, st.sampled_from(["Broken", "Fatigued"]), none, st.integers(-1, 3)),
    step(scene.end_round, st.just(1)),
)
ASIDE = st.one_of(
    step(scene.end_scene),
    step(scene.reveal, none),
    step(scene.rejoin, who),
    step(scene.set_effect, who, st.sampled_from(["Terror", "Terrified", "Shocked", "Frightened"]), none),
    step(scene.clear_effect, who),
    step(rolls.test, st.sampled_from(["parry", "CL", "S"]), who, st.just(0), none),
    step(sanity.shift_ip, who, st.sampled_from(["1", "2d4"]), none, st.sampled_from([1, -1])),
    step(sanity.add_ip, who, st.sampled_from(["1", "2d4"]), none, st.just(True), st.just(-10), none),
    step(sanity.add_disorder, who, none),
    step(sanity.spend_fate, who, st.sampled_from(["death", "maiming"]), none),
    step(party.remove, name),
    step(party.edit, name, st.builds(Sheet, retired=st.booleans()), none, st.just(False)),
    step(partial(sanity.add_disorder, note="Howls"), who, st.sampled_from(["Horns", "Firebug"])),
    step(npcs.add, st.builds(Sheet, npc, st.just(NPC)), st.integers(1, 3), st.booleans()),
    step(npcs.remove, npc | st.just("Watchmen 1")),
    step(
        party.edit,
        name,
        st.builds(Sheet, traits=st.sampled_from([("fearless",), ("immune",), ()])),
        none,
        st.booleans(),
    ),
    step(house.add_creature, st.builds(Listing, source, st.integers(0, 200))),
    step(
        house.change_settings,
        st.sampled_from(
            [{"rules": "2e"}, {"rules": "chart"}, {"rules": "4e"}, {"rolls": "bot"}, {"terror_ip": "once"}]
        ),
    ),
)


def undoable_part(state):
    return state.but(last_id=0, secrets={}, shown={})


class Evening(RuleBasedStateMachine):
    rules_in_play, service, run = "", None, None
    servers = iter(range(1, 10**6, 2))

    def __init__(self):
        super().__init__()
        self.server, self.earlier = next(self.servers), []
        self.service.dice = LoadedDice()  # the same throws when an example is replayed

    def state(self):
        return self.run(stored(self.service.database, caller(server=self.server).place)).state

    def attempt(self, work):
        before = self.state()
        try:
            outcome = self.run(work(caller(server=self.server)))
        except Refusal:
            outcome = None
        if outcome is None or isinstance(outcome, fear.Offer):
            assert undoable_part(self.state()) == undoable_part(before)
            return
        report = outcome.for_gm or outcome.public
        assert report.state.characters == self.state().characters
        assert (
            results.fear(report).title
            and results.round_ended(report).title
            and results.noted("Any")(report).title
        )
        if report.undoable:
            self.earlier.append(before)

    def change(self, change, *arguments):
        self.attempt(lambda caller: self.service.change(caller, change, *arguments))

    @initialize(rolls=st.sampled_from(["bot", "bot", "button"]))
    def sit_down(self, rolls):
        self.change(campaigns.claim)
        self.change(house.change_settings, {"rules": self.rules_in_play, "rolls": rolls})
        for name in PROFILES:
            self.join(name)
        self.change(npcs.add, Sheet("Watchmen", NPC), 3, False)
        self.change(npcs.add, Sheet("Dog", NPC), 1, True)
        self.face("dragon", "everyone", False, None)

    @rule(name=name)
    def join(self, name):
        def add(turn):
            party.add(
                turn,
                Sheet(name, PROFILES[name], fate=1, insanity=3, resilience=2, species=SPECIES.get(name)),
                77,
            )

        self.change(add)

    @rule(source=source, who=who, another=st.booleans(), hidden=none | st.booleans())
    def face(self, source, who, another, hidden):
        self.attempt(
            lambda caller: fear.face(
                self.service, caller, fear.Request(source, who, another=another, hidden=hidden)
            )
        )

    @rule(steps=st.lists(FIGHT, min_size=1, max_size=3))
    def fight(self, steps):
        for step in steps:
            self.change(*step)

    @precondition(lambda self: self.rules_in_play == "4e")
    @rule(steps=st.lists(POINTS, min_size=1, max_size=4))
    def spend(self, steps):
        for step in steps:
            self.change(*step)

    @rule(step=ASIDE)
    def aside(self, step):
        self.change(*step)

    @rule()
    def undo(self):
        if self.earlier:
            self.run(self.service.change(caller(server=self.server), history.take_back))
            assert undoable_part(self.state()) == undoable_part(self.earlier.pop())

    @invariant()
    def the_books_balance(self):
        async def ledger():
            record = await stored(self.service.database, caller(server=self.server).place)
            async with self.service.database.read() as connection:
                return record.state, await journal.page(connection, record.id, history.NEWEST, 10_000)

        state, entries = self.run(ledger())
        totals, corruption = Counter(), Counter()
        for event in (
            event for entry in entries if not entry.undone for event in entry.events if event.character
        ):
            totals[event.character.id] += event.ip
            corruption[event.character.id] += event.gains.get("corruption", 0)
        for character in state.characters.values():
            assert 0 <= character.insanity == totals[character.id] <= character.lifetime
            assert character.profile == PROFILES.get(character.name, NPC) and character.fate >= 0
            if character.npc:
                assert not (character.lifetime or corruption[character.id] or character.fate)
                assert not (character.waiting or character.disorders or character.notes)
            if character.retired:
                assert not (character.owner or character.encounters or character.waiting)
            keys = FourthEdition(state).exported(character)
            assert keys["corruption_points"] == corruption[character.id]
            assert all(number >= 0 for number in keys.values() if isinstance(number, int))
            assert (
                keys["fortune_points"] <= character.fate
                and keys["resolve_points"] <= keys["resilience_points"]
            )
            assert all(0 <= held["total"] < held["rating"] for held in keys["fears"])
            assert state.scene or not (keys["broken"] or keys["fears"])

    async def exported(self, server):
        (data,) = (
            await archive.export_here(self.service, caller(server=server), limits.UPLOAD)
        ).files.values()
        return data

    def teardown(self):
        """Export, import and export again give the same content; then everything is undone."""
        first = self.run(self.exported(self.server))
        self.run(archive.import_file(self.service, caller(server=self.server + 1), first))
        assert json.loads(self.run(self.exported(self.server + 1))) == json.loads(
            first.replace(b"Default", b"Default 2", 1)
        )
        while self.earlier:
            self.undo()


@pytest.mark.parametrize("rules", ["chart", "2e", "4e"])
@pytest.mark.parametrize("evenings", [5, pytest.param(20, marks=pytest.mark.slow)])
def test_any_sequence_of_commands(rules, evenings, tmp_path):
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        url = (
            runner.run(stack.enter_async_context(empty_postgres()))
            if POSTGRES
            else sqlite_url(tmp_path / "fearbot.db")
        )
        runner.run(migrate(url))
        database = Database(url)
        stack.push_async_callback(database.close)
        machine = type(
            "Evening",
            (Evening,),
            {
                "rules_in_play": rules,
                "service": RulesService(database, LoadedDice()),
                "run": staticmethod(runner.run),
            },
        )
        try:
            run_state_machine_as_test(
                machine, settings=settings(max_examples=evenings, stateful_step_count=25)
            )
        finally:
            runner.run(stack.aclose())
