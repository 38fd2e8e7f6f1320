"""One change to a campaign: the steps that every rule set shares, and the events that they leave."""

from contextlib import suppress

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import modifiers, npcs
from bot.rules.engine.later_changes import RoundPassed, noting
from bot.rules.engine.rerolls import Rerolling
from bot.rules.engine.spending import open_tests
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Secret, Shown
from bot.rules.model.character import Character, PendingTest, linked
from bot.rules.model.events import RoundEnded, SceneEnded, SourceRemoved
from bot.rules.model.scene import Scene, Source
from bot.rules.model.step import Step
from bot.rules.text import names


class Play(Rerolling):
    """Sources coming and going, and time passing, on top of the tests that they call for."""

    # Sources.

    def open_scene(self) -> None:
        if not self.campaign.here.id:
            self.update_scene(id=self.new_id(), round=1)

    def bring(self, creature: Creature, hidden: bool) -> Source:
        self.open_scene()
        self._make_room()
        others, secrets = self.campaign.here.sources.values(), self.campaign.secrets
        # A public "Dragon 2" would betray a hidden first dragon.
        name = names.numbered(creature.name, (s.name for s in others if hidden or s.id not in secrets))
        unseen = 1 + max((other.unseen for other in others), default=0) if hidden else 0
        strength = creature.rating, creature.causes, creature.estimate
        source = Source(self.new_id(), name, creature.name, *strength, unseen=unseen, own=creature.own)
        self.update_scene(sources=self.campaign.here.sources | {source.id: source})
        if hidden:
            self.update(secrets=secrets | {source.id: Secret(source.id, name, creature.name)})
        return source

    def show(self, creature: Creature, improvised: bool) -> None:
        earlier = sorted(self.campaign.shown.items(), key=lambda item: item[1].order)
        latest = Shown(creature, earlier[-1][1].order + 1 if earlier else 1, improvised)
        self.update(shown=dict(earlier[1 - limits.CREATURES :]) | {names.key(creature.name): latest})

    def _make_room(self) -> None:
        sources = self.campaign.here.sources
        if len(sources) < limits.SOURCES:
            return
        oldest = next((source.id for source in sources.values() if source.gone), None)
        if oldest is None:
            raise Refusal(
                "A scene holds {most} sources at most. Use `/source remove` or `/scene end`.",
                most=len(sources),
            )
        self.update_scene(sources={id: source for id, source in sources.items() if id != oldest})
        for character in self.campaign.characters.values():
            self.apply(Step(character.forgetting(oldest)))

    def remove_source(self, source: Source) -> None:
        self.update_scene(sources=self.campaign.here.sources | {source.id: source.but(gone=True)})
        self.note(SourceRemoved(source=source.ref))
        for character in self.campaign.characters.values():
            if trial := character.waits_for(source.id):
                character = self.apply(self.dropping(character, [trial]))
            self.apply(self.rules.lose_source(character, source.ref))

    # Time passing.

    def end_round(self, modifier: int = 0) -> None:
        for character in self.campaign.characters.values():
            if character.waiting:
                self._roll_late(character)
        self.note(RoundEnded(round=self.campaign.here.round))
        self.update_scene(round=self.campaign.here.round + 1)
        rules = self.rules
        for character in self.campaign.characters.values():
            if character.modifiers:
                character = modifiers.apply(self, modifiers.count_down(self.campaign, character))
            step, last = rules.count_down(character), character.last_test
            late = bool(last and rules.spends and open_tests(rules, character))
            character = self.apply(step)
            if late:
                character = self.put(character.but(last_test=noting(last, RoundPassed())))
            if not (character.out or character.away):
                for trial in rules.retests(character):
                    if rules.needs(character, trial):  # the one before may have made it needless
                        character = self.call_for(character, rules.at_difficulty(trial, modifier))

    def _roll_late(self, character: Character) -> None:
        """Make their waiting rolls. A failure stays open, since its player had no chance to spend on it."""
        waited, last_id = {trial.id for trial in character.waiting}, self.campaign.last_id
        character = self.roll_waiting(character)
        if character.last_test and self.rules.spends:
            tests = [
                test.but(late=test.failed) if test.trial.id in waited or test.trial.id > last_id else test
                for test in character.last_test.chain
            ]
            self.put(character.but(last_test=linked(tests)))

    def rerate(self, source: Source, trial: PendingTest, rating: int) -> Source:
        """Give the source the rating of a corrected test, for latecomers and for first tests that wait."""
        creature = self.rules.rerated(source.kind, trial, rating)
        source = source.but(rating=creature.rating, estimate=creature.estimate, own=creature.own)
        self.update_scene(sources=self.campaign.here.sources | {source.id: source})
        for character in self.campaign.characters.values():
            if (waiting := character.waits_for(source.id)) and not waiting.retest:
                self.correct_waiting(character, waiting, rating)
        return source

    def correct_waiting(self, character: Character, waiting: PendingTest, rating: int) -> None:
        """Give a waiting roll another rating, if it is a test that has one."""
        with suppress(Refusal):
            corrected = self.rules.corrected(waiting, rating)
            self.put(
                character.but(waiting=tuple(corrected if t == waiting else t for t in character.waiting))
            )

    def end_scene(self) -> None:
        self.note(SceneEnded(round=self.campaign.here.round, scene=self.campaign.here.id))
        npcs.dismiss(self, self.campaign.passers_by)
        rules = self.rules
        for character in self.campaign.characters.values():
            character = self.apply(self.dropping(character, character.waiting))
            character = self.apply(modifiers.end_scene(character))
            self.put(self.apply(rules.end_scene(character)).between_scenes())
        self.update(here=Scene())
