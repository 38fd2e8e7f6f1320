"""Whatever is played, under any rule set, the books balance, scenes keep apart, and undo is exact."""

import asyncio
import itertools
import json
import sys
import zlib
from collections import Counter
from contextlib import AsyncExitStack, suppress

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
from bot.rules.base import Value, limits
from bot.rules.fourth_edition import FourthEdition
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Campaign
from bot.rules.model.sheet_values import Sheet
from bot.service.admin import campaigns, house
from bot.service.characters import npcs, party
from bot.service.core.rules_service import RulesService
from bot.service.fight import everyday, fear, follow_ups, scene, splitting
from bot.service.records import archive, history
from bot.storage import journal
from bot.storage.campaigns import Place
from bot.storage.database import Database
from bot.storage.maintenance.migrate import migrate
from bot.ui.cards import results
from bot.ui.dispatcher import cards_for
from tests.conftest import POSTGRES, empty_postgres, sqlite_url
from tests.service.any_step import (
    ASIDE,
    EVERYDAY,
    FIGHT,
    NPC,
    POINTS,
    PROFILES,
    PSYCHOLOGY,
    SKILLS,
    SPECIES,
    TRAITS,
    channel,
    name,
    none,
    source,
    who,
)
from tests.table import LoadedDice, caller, stored

CHANNELS = range(4)  # the last is a thread that is only used to take up a scene whose own was lost
ACROSS_SCENES = (splitting.split, splitting.merge, house.change_settings)


class Made(Value, frozen=True):
    """A change that can still be undone."""

    before: Campaign
    after: Campaign
    scene: int  # the key of the scene that it was made in, or that it moved characters to
    shared: bool  # it may reach into other scenes


def pieces(state):
    """Return all that undo restores, in the smallest pieces that one scene could change alone."""
    main = state.here
    found = {"settings": state.settings, "main": (main.id, main.round)}
    for kind, values in (
        ("source", main.sources),
        ("scene", state.elsewhere),
        ("character", state.characters),
        ("creature", state.creatures),
    ):
        found |= {(kind, key): value for key, value in values.items()}
    return found


def differences(before, after):
    old, new = pieces(before), pieces(after)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def scenes_but(key, state):
    views = {other: state.within(other) for other in (0, *state.elsewhere) if other != key}
    return {other: (view.here, view.characters) for other, view in views.items()}


class Evening(RuleBasedStateMachine):
    rules_in_play, service, run = "", None, None
    servers = itertools.count(10, 10)

    def __init__(self):
        super().__init__()
        self.server, self.standing = next(self.servers), {}
        self.service.dice = LoadedDice()  # the same throws when an example is replayed
        self.state = self.start = Campaign()

    def at(self, channel):
        thread = Place(self.server, self.server + channel, self.server if channel else None)
        return caller().but(place=thread)

    def stored(self):
        return self.run(stored(self.service.database, self.at(0).place)).state

    def attempt(self, channel, work, shared=False):
        before, key = self.state, self.at(channel).scene_in(self.state)
        try:
            outcome = self.run(work(self.at(channel)))
        except Refusal:
            outcome = None
        after = self.state = self.stored()
        if outcome is None or isinstance(outcome, fear.Offer):
            assert not differences(before, after)
            return
        report = outcome.for_gm or outcome.public
        now = self.at(channel).scene_in(after)
        assert report.state.characters == after.within(now).characters
        for draw in (results.fear, results.round_ended, results.noted("Any")):
            assert all(card.title or card.lines for card in cards_for(outcome, draw))
        ended = bool(key) and key not in after.elsewhere
        if not shared:
            others = scenes_but(key, after)
            if ended:  # its characters are back in the main scene
                main, there = others[0]
                others[0] = main, {id: c for id, c in there.items() if before.places.get(id) != key}
            assert others == scenes_but(key, before)
        if report.undoable:
            self.standing[report.entry] = Made(before, after, now if shared else key, shared or ended)

    def change(self, channel, change, *arguments):
        shared = change in ACROSS_SCENES
        self.attempt(channel, lambda caller: self.service.change(caller, change, *arguments), shared)

    @initialize(rolls=st.sampled_from(["bot", "bot", "button"]), apart=st.sampled_from(["Greta, Dog", None]))
    def sit_down(self, rolls, apart):
        self.change(0, campaigns.claim)
        self.change(0, house.change_settings, {"rules": self.rules_in_play, "rolls": rolls})
        for joiner in PROFILES:
            self.join(0, joiner)
        self.change(0, npcs.add, Sheet("Watchmen", NPC), 3, False)
        self.change(0, npcs.add, Sheet("Dog", NPC), 1, True)
        self.face(0, "dragon", "everyone", False, None)
        if apart:
            self.split(1, apart)

    @rule(channel=channel, name=name)
    def join(self, channel, name):
        sheet = Sheet(name, PROFILES[name], TRAITS[name], 3, 1, species=SPECIES.get(name), resilience=2)
        self.change(channel, party.add, sheet.but(skills=SKILLS), 77)

    @rule(
        channel=channel,
        source=source | st.just("Otto"),
        who=who,
        another=st.booleans(),
        hidden=none | st.booleans(),
    )
    def face(self, channel, source, who, another, hidden):
        request = fear.Request(source, who, another=another, hidden=hidden)
        self.attempt(channel, lambda caller: fear.face(self.service, caller, request))

    @rule(channel=channel, steps=st.lists(FIGHT | EVERYDAY | ASIDE, min_size=2, max_size=4))
    def play(self, channel, steps):
        for step in steps:
            self.change(channel, *step)

    @precondition(lambda self: self.state.settings.rules == "4e")
    @rule(channel=channel, steps=st.lists(POINTS | PSYCHOLOGY, min_size=2, max_size=4))
    def play_fourth_edition(self, channel, steps):
        self.play(channel, steps)

    @precondition(lambda self: self.state.settings.rules == "4e")
    @rule(channel=channel, rally=st.booleans(), place=st.integers(0, 5))
    def follow_up(self, channel, rally, place):
        view = self.state.within(self.at(channel).scene_in(self.state))
        if not view.playing:
            return
        actor, other = view.playing[place % len(view.playing)], view.cast[-1]
        skill, versus = ("Leadership", None) if rally else ("Intimidate", f"{other.name} 5")
        self.change(channel, everyday.test, skill, [actor.id], 0, 2, versus)
        number = zlib.crc32(b"rally" if rally else b"frighten")
        self.change(channel, follow_ups.make, number, actor.id, (other.npc or other).id)

    @rule(channel=st.sampled_from(CHANNELS), who=who)
    def split(self, channel, who):
        self.change(channel, splitting.split, who)

    @precondition(lambda self: self.state.elsewhere)
    @rule(channel=channel, how=st.sampled_from([scene.end_scene, splitting.merge]))
    def leave(self, channel, how):
        self.change(channel, how)

    @precondition(lambda self: self.state.elsewhere)
    @rule()
    def lose_a_thread(self):
        key, lost = next(iter(self.state.elsewhere.items()))
        was, free = self.state.within(key), not self.at(3).scene_in(self.state)
        self.split(3, list(lost.members))
        if free and was.cast and len(was.cast) == len(lost.members):
            now = self.state.within(self.at(3).scene_in(self.state))
            assert (now.here.but(channel=0), now.characters) == (lost.but(channel=0), was.characters)

    @rule(channel=channel)
    def undo(self, channel):
        self.undoes(channel)

    def undoes(self, channel):
        """Return whether something was taken back. That is just what the change did, and nothing else."""
        before, key = self.state, self.at(channel).scene_in(self.state)
        own = max((n for n, made in self.standing.items() if made.scene == key), default=0)
        undone = []

        async def take_back(turn):
            await history.take_back(turn)
            undone.append(turn.undone.number)

        with suppress(Refusal):
            self.run(self.service.change(self.at(channel), take_back))
        self.state = self.stored()
        if not undone:
            assert self.state == before
            assert not own or self.may_be_blocked(own)
            return False
        made = self.standing.pop(undone[0])
        assert made.shared or undone[0] == own
        assert differences(self.state, before) == differences(made.before, made.after)
        assert made.shared or scenes_but(key, self.state) == scenes_but(key, before)
        return True

    def may_be_blocked(self, number):
        """Return whether the change or a later one concerns more than one scene."""
        return any(made.shared for later, made in self.standing.items() if later >= number)

    @invariant()
    def everyone_is_in_one_scene_with_all_that_they_face(self):
        state = self.state
        members = [id for split in state.elsewhere.values() for id in split.members]
        assert len(members) == len(set(members)) and set(members) <= set(state.characters)
        channels = [split.channel for split in state.elsewhere.values() if split.channel]
        assert len(channels) == len(set(channels))
        for here, characters in scenes_but(None, state).values():
            for character in characters.values():
                tests = character.last_test.chain if character.last_test else ()
                faced = (*character.encounters, *character.waiting, *(test.trial for test in tests))
                assert {one.source for one in faced if one.source} <= set(here.sources)

    @invariant()
    def the_books_balance(self):
        async def ledger():
            record = await stored(self.service.database, self.at(0).place)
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
            view = state.within(state.places.get(character.id, 0))
            keys = FourthEdition(view).exported(character)
            assert keys["corruption_points"] == corruption[character.id]
            assert all(number >= 0 for number in keys.values() if isinstance(number, int))
            assert (
                keys["fortune_points"] <= character.fate
                and keys["resolve_points"] <= keys["resilience_points"]
            )
            assert all(0 <= held["total"] < held["rating"] for held in keys["fears"])
            assert view.here.id or not (keys["broken"] or keys["fears"])

    def exported(self):
        (data,) = self.run(archive.export_here(self.service, self.at(0), limits.UPLOAD)).files.values()
        return data

    @precondition(lambda self: len(self.standing) > 15)
    @rule()
    def move_to_another_server(self):
        """Everything is undone here. The import exports the same content, and play goes on with it."""
        file = self.exported()
        while self.standing:
            assert any(self.undoes(channel) for channel in CHANNELS)
        assert not differences(self.start, self.state)
        self.server = next(self.servers)
        self.run(archive.import_file(self.service, self.at(0), file))
        self.state = self.start = self.stored()
        ours, theirs = json.loads(file), json.loads(self.exported())
        assert ours["campaign"].pop("name") in theirs["campaign"].pop("name") and ours == theirs

    def teardown(self):
        if not sys.exception():
            self.move_to_another_server()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("evenings", [3, 30])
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
