"""Closing in, hiding, being Engaged, and a source's corruption."""

from abc import abstractmethod
from collections.abc import Collection
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.engine import rolling
from bot.rules.engine.moves import Asked, Move, source_meant
from bot.rules.engine.play import Play
from bot.rules.fourth_edition.creatures import traits_of
from bot.rules.fourth_edition.events import Placed, RecoverySet
from bot.rules.fourth_edition.state import Closing, Purpose, SceneState, Test, fears, fears_now, purpose_of
from bot.rules.interface import RuleSet, Step, Track
from bot.rules.model import Campaign, Character, PendingTest, Source, ref
from bot.rules.model.check import is_everyday
from bot.words import THE_FOE, Words


class _Closing(Move):
    one_source = True
    purpose: ClassVar[Purpose]
    tests = True

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        feared = (id for id in sources if fears_now(character, id) and not character.waits_for(id))
        return any(not self.why_not(character, id, Asked()) for id in feared)

    @abstractmethod
    def why_not(self, character: Character, source: int | None, asked: Asked) -> Words | None:
        """Return what bars a new test against a source that they fear, if anything does."""

    def meant(self, rules: RuleSet, characters: list[Character], asked: Asked) -> list[Character]:
        return [character for character in characters if _feared(character, asked)] or characters

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        feared = _feared(character, asked)
        if character.out or not (feared or character.waiting):
            source_meant(play.campaign, character, asked)
        source = feared[-1] if feared else asked.source.id if asked.source else None
        waiting = (
            character.waits_for(source)
            if source
            else next((t for t in character.waiting if not is_everyday(t)), None)
        )
        if waiting and (asked.roll is None or purpose_of(waiting) != self.purpose):
            raise Refusal("{name} has a roll waiting, which comes first.", name=character.name)
        if not feared:
            raise Refusal("{name} is not afraid of it now, so closing in takes no test.", name=character.name)
        if not waiting and (barred := self.why_not(character, source, asked)):
            raise Refusal(barred)
        trial = waiting or PendingTest(source=source).holding(Test(self.purpose))
        return Step(
            rolling.test(play, character, trial.but(modifier=asked.modifier or trial.modifier), asked.roll)
        )


class Approach(_Closing):
    key, label, purpose = "approach", Words("Move closer"), "approach"
    nobody = Words(
        "Nobody can try that now. Someone who is Afraid, and not Broken, gets one try a round. "
        "A GM can allow another with `/approach`."
    )

    def why_not(self, character: Character, source: int | None, asked: Asked) -> Words | None:
        if character.of(SceneState).broken:
            return Words("{name} is Broken and must run, so cannot move closer.", name=character.name)
        if _this_round(character, source).approach == "untried" or (asked.typed and asked.by_gm):
            return None
        return Words(
            "{name} has had this round's try at moving closer. A GM can allow another with `/approach`.",
            name=character.name,
        )


class Engage(_Closing):
    key, label, purpose = "engage", Words("It comes closer", source=THE_FOE), "engage"
    nobody = Words(
        "Nobody has that test to make now. The button tests those who are Afraid, once a round. "
        "If it comes closer again, type `/engage`."
    )

    def why_not(self, character: Character, source: int | None, asked: Asked) -> Words | None:
        if asked.typed or not _this_round(character, source).came_closer:
            return None
        return Words(
            "{name} has made that test this round. If it comes closer again, type `/engage`.",
            name=character.name,
        )


def _this_round(character: Character, source: int | None) -> Closing:
    met = character.encounter(source)
    return met.of(Closing) if met else Closing()


def _feared(character: Character, asked: Asked) -> list[int | None]:
    named = (met.source for met in fears(character) if not asked.source or met.source == asked.source.id)
    return [source for source in named if fears_now(character, source)]


class OutOfSight(Move):
    key, label = "out-of-sight", Words("In hiding")
    gm_only = Words("Only a GM can say who is out of sight.")
    nobody = Words("Nobody is Broken and still in the open.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return character.of(SceneState).broken > 0 and not character.of(SceneState).hiding

    def meant(self, rules: RuleSet, characters: list[Character], asked: Asked) -> list[Character]:
        if running := [character for character in characters if self.open_to(rules, character, ())]:
            return running
        raise Refusal(self.nobody)

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        nerve = character.of(SceneState)
        if not nerve.broken:
            raise Refusal("{name} is not Broken, and hiding only takes off Broken.", name=character.name)
        if nerve.hiding:
            raise Refusal("{name} is in hiding already, until the round ends.", name=character.name)
        return Step(
            character.holding(nerve.but(hiding=True, engaged=False)), Placed(ref(character), how="hiding")
        )


class Cornered(Move):
    key, label = "cornered", Words("Engaged in melee")
    gm_only = Words("Only a GM can say who is Engaged.")
    nobody = Words("Nobody is Broken and still free to run.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return character.of(SceneState).broken > 0 and not character.of(SceneState).engaged

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        nerve, engaged = character.of(SceneState), not asked.undo
        if not nerve.broken:
            raise Refusal("{name} is not Broken, and being Engaged only stops recovery.", name=character.name)
        if nerve.engaged and engaged:
            raise Refusal(
                "{name} is Engaged already. `/effect cornered cornered:False` ends it.", name=character.name
            )
        if nerve.engaged == engaged:
            raise Refusal("{name} is not Engaged.", name=character.name)
        event = Placed(ref(character), how="engaged" if engaged else "free")
        return Step(character.holding(nerve.but(engaged=engaged, hiding=False)), event)


class Disengage(Cornered):
    key, label = "disengage", Words("No longer Engaged")
    nobody = Words("Nobody is Engaged.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return character.of(SceneState).engaged

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        return super().make(play, character, asked.but(undo=True))


class SetRecovery(Move):
    key, label = "recovery", Words("Recovery difficulty")
    gm_only = Words("Only a GM can set how hard it is to recover.")
    nobody = Words("Nobody is Broken.")
    rare = True
    choices = {
        20: Words("+20: far off and hidden"),
        10: Words("+10: out of its reach"),
        0: Words("+0: still in danger"),
        -10: Words("−10: it is near"),
        -20: Words("−20: it is in pursuit"),
        -30: Words("−30: it is upon them"),
    }

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return character.of(SceneState).broken > 0

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        if not character.of(SceneState).broken:
            raise Refusal("{name} is not Broken.", name=character.name)
        waiting = (
            t.but(modifier=asked.choice) if purpose_of(t) == "recovery" else t for t in character.waiting
        )
        after = character.but(waiting=tuple(waiting)).holding(
            character.of(SceneState).but(recovery=asked.choice)
        )
        return Step(after, RecoverySet(ref(character), modifier=asked.choice))


class Expose(Move):
    key, label = "exposure", Words("Test for Corruption")
    one_source = True
    nobody = Words("Nobody of yours has an exposure left to test for. `/corruption` makes another.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return any(source.id in sources for source in _corrupting(rules.campaign, character))

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        named = [s for s in _corrupting(play.campaign, character) if not asked.source or s == asked.source]
        if character.out or not named:
            raise Refusal(
                "{name} has no exposure left to test for. `/corruption` makes another.", name=character.name
            )
        test = Test("exposure", exposure=traits_of(named[-1].kind).corruption, near=named[-1].id)
        trial = Track.of(play.rules).caused_by(PendingTest().holding(test), named[-1].name)
        return Step(rolling.test(play, character, trial, None))


def _corrupting(campaign: Campaign, character: Character) -> list[Source]:
    """Return the sources that the character has yet to test for Corruption, but no hidden one."""
    if character.npc:
        return []
    done = {
        *character.of(SceneState).exposed_to,
        *(trial.of(Test).near for trial in character.waiting),
        *campaign.secrets,
    }
    return [s for s in campaign.here.present if s.id not in done and traits_of(s.kind).corruption != "none"]
