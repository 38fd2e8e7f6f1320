"""Closing with a source, which may cost more IP, once for each."""

from abc import abstractmethod
from collections.abc import Collection

from bot.errors import Refusal
from bot.rules.base import Dice
from bot.rules.chart.events import Approached, Engaged, NerveTested, thrown
from bot.rules.chart.file import built_in
from bot.rules.chart.state import Closing, Flight, effect_of
from bot.rules.chart.table import Chart, Cost, Row
from bot.rules.engine.modifiers import aided
from bot.rules.engine.moves import Asked, Move, source_meant
from bot.rules.engine.play import Play
from bot.rules.interface import RollRules, RuleSet, Step
from bot.rules.model import Campaign, Character, Encounter, Event, PendingTest, RollBreakdown, Source, ref
from bot.rules.model.check import applied_modifiers
from bot.words import Term, Words


def chart_of(campaign: Campaign) -> Chart:
    return campaign.house_chart if isinstance(campaign.house_chart, Chart) else built_in()


def row_of(chart: Chart, character: Character) -> Row:
    """Return the character's row of the chart, which is the mildest if they are under no effect."""
    effect = effect_of(character)
    return chart.named(effect.name) if effect else chart.rows[0]


def must_flee(chart: Chart, character: Character) -> bool:
    row = character.of(Flight).row
    return bool(row) and row == row_of(chart, character).name


class _Closing(Move):
    one_source = True
    nobody = Words("None of your characters can do that now. See `/status`.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        row = row_of(chart_of(rules.campaign), character)
        if character.npc and not self.tests_nerve(row):
            return False  # it could only cost points, which they do not keep
        faced = (
            met
            for met in character.encounters
            if met.source in sources and not character.waits_for(met.source)
        )
        return "immune" not in character.traits and any(self.unpaid(row, met.of(Closing)) for met in faced)

    def tests_nerve(self, row: Row) -> bool:
        return False

    @abstractmethod
    def unpaid(self, row: Row, paid: Closing) -> bool: ...


class Approach(_Closing):
    key, label = "approach", Words("Approach")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return super().open_to(rules, character, sources) and not must_flee(
            chart_of(rules.campaign), character
        )

    def unpaid(self, row: Row, paid: Closing) -> bool:
        return row.approach is not None and not (paid.approached or (row.one_chance and paid.engaged))

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        source = source_meant(play.campaign, character, asked)
        row, met = row_of(chart_of(play.campaign), character), _met(character, source)
        paid = met.of(Closing)
        if row.approach is None:
            raise Refusal(
                "{name} may not approach: {state} bars it.", name=character.name, state=Term(row.name)
            )
        if must_flee(chart_of(play.campaign), character):
            raise Refusal("{name} must flee, and so may not approach.", name=character.name)
        if not self.unpaid(row, paid):
            raise Refusal(
                "{name}'s approach is already settled, and costs nothing more.", name=character.name
            )
        event = _pay(Approached, character, source, row.approach, play.dice)
        return Step(character.meeting(met.holding(paid.but(approached=True))), event)


class Engage(_Closing):
    key, label = "engage", Words("Engaged")
    tests = True

    def tests_nerve(self, row: Row) -> bool:
        return row.cool_test

    def unpaid(self, row: Row, paid: Closing) -> bool:
        return not (paid.engaged or (row.one_chance and paid.approached))

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        source = source_meant(play.campaign, character, asked)
        row, met = row_of(chart_of(play.campaign), character), _met(character, source)
        paid, events = met.of(Closing), list[Event]()
        if not row.cool_test and (asked.modifier or asked.roll is not None):
            raise Refusal(
                "{name} is on the row {state}, where being engaged takes no test. "
                "Leave `modifier` and `roll` out.",
                name=character.name,
                state=Term(row.name),
            )
        if self.unpaid(row, paid):
            events.append(_pay(Engaged, character, source, row.engaged, play.dice))
        elif not row.cool_test:
            raise Refusal(
                "{name}'s engagement is already settled, and costs nothing more.", name=character.name
            )
        elif not asked.typed:
            raise Refusal(
                "{name}'s engagement is already settled, and costs nothing more. "
                "For a new attack and its Cool test, type `/engage`.",
                name=character.name,
            )
        if row.cool_test:
            nerve = (
                RollRules.of(play.rules)
                .against(character, "CL")
                .but(
                    test=play.dice.d100(asked.roll),
                    modifier=asked.modifier,
                    aids=applied_modifiers(aided(play.rules, character, PendingTest(source=source.id))),
                )
            )
            events.append(NerveTested(ref(character), source.ref, verdict=nerve.verdict, working=nerve))
            character = character.holding(Flight("" if nerve.passed else row.name))
        return Step(character.meeting(met.holding(paid.but(engaged=True))), *events)


def _met(character: Character, source: Source) -> Encounter:
    met = character.encounter(source.id)
    if character.waits_for(source.id):
        raise Refusal("{name} has a roll to make first. `/status` has the Roll button.", name=character.name)
    if met is None:
        raise Refusal("{name} has yet to face it. Use `/fear` first.", name=character.name)
    if "immune" in character.traits:
        raise Refusal("{name} is immune, so it costs nothing.", name=character.name)
    return met


def _pay(
    kind: type[Approached | Engaged], character: Character, source: Source, cost: Cost, dice: Dice
) -> Event:
    working = RollBreakdown(dice.d100(), score=cost.chance) if cost.chance < 100 else RollBreakdown()
    insanity = dice.roll(cost.insanity) if working.passed or not working.test else None
    ip = insanity.total if insanity else 0
    return kind(ref(character), source.ref, ip=ip, working=working.but(insanity=thrown(insanity)))
