"""The tests for a grudge that a button makes."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.rules.engine import rolling
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.fourth_edition.creatures import threat_of
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.state import (
    Grudge,
    Test,
    hates,
    is_immune,
)
from bot.rules.interface import RuleSet, Step
from bot.rules.model import Character, PendingTest, Source
from bot.words import Words


class _GrudgeTest(Move):
    one_source = True

    def trial(self, rules: RuleSet, character: Character, source: Source) -> PendingTest | None:
        """Return the test that the character can make against the source, if any."""
        return PendingTest(source=source.id).holding(Test("grudge"), threat_of(source.kind))

    def _trials(
        self, rules: RuleSet, character: Character, sources: Collection[int | None]
    ) -> list[PendingTest]:
        present = rules.campaign.here.present if character.traits else []
        faced = (s for s in present if s.id in sources and character.has_faced(s.id))
        return [t for s in faced if not character.waits_for(s.id) and (t := self.trial(rules, character, s))]

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return bool(self._trials(rules, character, sources))

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        sources = {asked.source.id} if asked.source else play.campaign.here.sources
        if not (trials := self._trials(play.rules, character, sources)):
            raise Refusal(self.nobody)
        return Step(rolling.call_for(play, character, trials[-1]))


class RecogniseFoe(_GrudgeTest):
    """The first test for a grudge, where the source was hidden or the character immune when they met."""

    key, label = "recognise-foe", Words("Psychology test")
    nobody = Words("Nobody of yours has a Psychology test left to make.")

    def trial(self, rules: RuleSet, character: Character, source: Source) -> PendingTest | None:
        trial = super().trial(rules, character, source)
        return trial if trial and grudges.untested(rules.campaign, character, trial) else None


class EndHatred(_GrudgeTest):
    key, label = "end-hatred", Words("Test to end Hatred")
    nobody = Words("Nobody of yours can test to end a Hatred now. There is one try a round, from the next.")

    def trial(self, rules: RuleSet, character: Character, source: Source) -> PendingTest | None:
        met = character.encounter(source.id)
        if (
            not (met and hates(met))
            or is_immune(character)
            or met.of(Grudge).round == rules.campaign.here.round
        ):
            return None
        return super().trial(rules, character, source)
