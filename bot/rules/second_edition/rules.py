"""2nd edition: Fear and Terror are WP tests, tracked for each source and retested every round."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import get_args

from bot.rules.base.dice import Dice, Roll
from bot.rules.engine.odds import decimal, to_threshold
from bot.rules.engine.spending import Elsewhere, Reroll
from bot.rules.interface.pools import Fortune
from bot.rules.interface.rule_set import RuleSet
from bot.rules.model.bestiary import Creature
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.check import Causes, Check, FearOrTerror
from bot.rules.model.event import Event, Ref, ref
from bot.rules.model.events import EffectCleared, EffectSet, Recovered
from bot.rules.model.modifier import AppliedModifier, total
from bot.rules.model.profile import Profile
from bot.rules.model.results import Condition, Odds, Shelf, Verdict
from bot.rules.model.roll_breakdown import RollBreakdown
from bot.rules.model.scene import Source
from bot.rules.model.step import Step
from bot.rules.model.traits import level
from bot.rules.second_edition import events
from bot.rules.second_edition.events import Retested, SecondEditionEvent, Tested
from bot.rules.second_edition.moves import Cornered, OutOfSight
from bot.rules.second_edition.state import (
    TERROR,
    FearState,
    State,
    behind_a_worse,
    gripping,
    put_in,
    state_of,
)
from bot.words import NOTHING, Plural, Term, Words

_CONDITIONS: dict[State, Condition] = {
    "faced": Condition("Unshaken", 0, orders=Words("Acts as usual.")),
    "unsettled": Condition(
        "Unsettled",
        0.25,
        Words("−10 Weapon Skill and Ballistic Skill"),
        Words("Acts as usual, but fights worse while it is in sight. Tests again next round."),
    ),
    "frightened": Condition(
        "Frightened",
        0.5,
        orders=Words("Loses the round: cannot move, fight or even dodge. Tests again next round."),
        conduct="freezes",
    ),
    "terrified": Condition(
        "Terrified",
        0.8,
        orders=Words("Must run flat out until it is out of sight. Tests again next round."),
        conduct="runs",
    ),
    "helpless": Condition(
        "Helpless", 1, orders=Words("Cowers with nowhere to run. Tests again next round."), conduct="cowers"
    ),
}
_STRENGTHS = {
    "terror": Words("Terror"),
    "fear": Words("Fear"),
    "unsettling": Words("Unsettling"),
    "neither": Words("Neither: tested as Fear if named"),
}
_FORTUNE = Words("**Reroll or spend a point** or `/fortune spend` rerolls a failed test, once.")
_FAILURES: dict[Causes, State] = {"unsettling": "unsettled", "fear": "frightened", "terror": "terrified"}
_UNSETTLED = {"WS": 10, "BS": 10}  # what it takes off, however many sources there are


class SecondEdition(RuleSet):
    key, title, stat = "2e", Words("2nd edition"), "WP"
    tell = staticmethod(events.tell)
    events = get_args(SecondEditionEvent)
    moves = (OutOfSight(), Cornered())
    pools, spends = (Fortune(),), (Reroll(), Elsewhere())
    takes = frozenset({"horror"})
    insanity_trial = PendingTest().holding(Check("insanity"))
    lacks = {
        "approach": Words(
            "Under `2e`, approaching costs nothing. Use `/fear` to test, or `/ip add` for more points."
        ),
        "engage": Words(
            "Under `2e`, being engaged costs nothing. With nowhere to run, use `/effect cornered`."
        ),
        "parry": Words("The parry test belongs to the chart. Under `2e`, use `/test stat:WS`."),
        "rating": Words("`2e` has no Fear Ratings. Leave `rating` out, and use `modifier` or `/terror`."),
        "rounds": Words("Under `2e`, fear lasts until a test is passed at `/round`. Leave `rounds` out."),
        "chart": Words("`2e` has no chart. Switch with `/campaign settings rules:chart`."),
    }
    ends_with_source, columns = True, ("causes",)
    help = (
        Words(
            "`/source out-of-sight` when someone fleeing gets away, and `/effect cornered` when they cannot."
        ),
        _FORTUNE,
    )
    player_help = (_FORTUNE,)

    def trial(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        return PendingTest().holding(FearOrTerror("terror" if terror else _called_for(creature)))

    def restated(self, waiting: PendingTest, rating: int | None, terror: bool) -> PendingTest:
        return waiting.holding(FearOrTerror("terror")) if terror and not waiting.retest else waiting

    def hints(self, creature: Creature, terror: bool) -> list[Words]:
        harmless = creature.causes == "neither" and not terror
        return [Words("By the book this causes neither Fear nor Terror; it is tested as Fear.")] * harmless

    def strength(self, creature: Creature, *, brief: bool = False) -> Words:
        return Term(creature.causes) if brief else _STRENGTHS[_called_for(creature)]

    def headline(self, source: Source, characters: list[Character], events: Iterable[Event]) -> Words:
        if source.unseen and not any(isinstance(event, Tested) and event.working for event in events):
            return NOTHING
        return _STRENGTHS["terror" if self.raised(source, characters) else _called_for(source.kind)]

    def raised(self, source: Source, characters: list[Character]) -> bool:
        waiting = (trial.of(FearOrTerror).causes for c in characters if (trial := c.waits_for(source.id)))
        made = (met.of(FearState).causes for c in characters if (met := c.encounter(source.id)))
        return "terror" in (source.causes, *waiting, *made)

    def shelves(self, creatures: list[Creature]) -> list[Shelf]:
        alike = {
            heading: [c for c in creatures if c.causes == causes] for causes, heading in _STRENGTHS.items()
        }
        return [Shelf(heading, [(NOTHING, group)]) for heading, group in alike.items() if group]

    def conditions(self) -> list[Condition]:
        return list(_CONDITIONS.values())

    def condition(self, character: Character) -> Condition | None:
        return next(iter(self.states(character)), None)

    def states(self, character: Character) -> list[Condition]:
        by_state: dict[State, list[int | None]] = {}
        for met in gripping(character):
            by_state.setdefault(state_of(met), []).append(met.source)
        held = (_CONDITIONS[state].but(sources=tuple(filter(None, ids))) for state, ids in by_state.items())
        worst_first = sorted(held, key=lambda condition: -condition.severity)
        return [*worst_first[:1], *map(behind_a_worse, worst_first[1:])]

    def standing(self, met: Encounter) -> list[Words]:
        if met.lapsed:
            return [Words("escaped")]
        return [] if state_of(met) == "faced" else [Term(_CONDITIONS[state_of(met)].name)]

    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        ignores = level(character.traits, "fearless") > 0 and trial.of(FearOrTerror).causes != "terror"
        return super().exemption(character, trial) or ("fearless" if ignores else None)

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        met = super().spared(character, trial)
        paid = (character.encounter(trial.source) or met).of(FearState).paid
        return met.holding(FearState(paid=True)) if paid and self.settings.terror_ip == "once" else met

    def unspared(self, met: Encounter) -> Encounter | None:
        return met.but(exempt=False, lapsed=True) if met.of(FearState).paid else None

    def plain(self, stat: str) -> PendingTest:
        return PendingTest().holding(Check("plain", stat))

    def current(self, character: Character) -> Profile:
        if not any(state_of(met) == "unsettled" for met in character.encounters):
            return character.profile
        return {stat: max(score - _UNSETTLED.get(stat, 0), 0) for stat, score in character.profile.items()}

    def fear_working(
        self, character: Character, trial: PendingTest, roll: Roll | None = None
    ) -> RollBreakdown:
        """A stout heart helps against Fear and Terror alone."""
        working = super().fear_working(character, trial, roll)
        return working.but(bonus=0) if trial.of(FearOrTerror).causes == "unsettling" else working

    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        working, causes = self.fear_working(character, trial, roll), trial.of(FearOrTerror).causes
        held = (character.encounter(trial.source) or Encounter()).of(FearState)
        felt, ip = _felt(character, trial), 0
        state: State = "faced" if working.passed else _FAILURES[felt]
        if felt == "terror" and not working.passed:
            state = "helpless" if held.state == "helpless" else "terrified"
            ip = 0 if held.paid and self.settings.terror_ip == "once" else 1
        met = Encounter(source=trial.source).holding(
            FearState(state, causes, trial.modifier, held.paid or ip > 0)
        )
        event = (Retested if trial.retest else Tested)(
            ref(character),
            source,
            condition=_CONDITIONS[state].name,
            ip=ip,
            eased_by="" if felt == causes else "fearless",
            working=working,
        )
        return Step(character.meeting(met), event, failed=not working.passed)

    def unmoved(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        held = (character.encounter(trial.source) or Encounter()).of(FearState)
        grip = held.but(state="faced", causes=trial.of(FearOrTerror).causes, modifier=trial.modifier)
        event = (Retested if trial.retest else Tested)(
            ref(character),
            source,
            condition=_CONDITIONS["faced"].name,
            working=RollBreakdown(aids=(immunity,)),
        )
        return Step(character.meeting(Encounter(source=trial.source).holding(grip)), event)

    def verdict(self, roll: int, target: int) -> Verdict:
        degrees = abs(target - roll) // 10  # each full ten points
        if roll <= target:
            return Verdict(True, Plural("{count} degree of success", "{count} degrees of success", degrees))
        return Verdict(False, Plural("{count} degree of failure", "{count} degrees of failure", degrees))

    def retests(self, character: Character) -> list[PendingTest]:
        held = ((met.source, met.of(FearState)) for met in gripping(character))
        return [
            PendingTest(source=id, modifier=grip.modifier, retest=True).holding(FearOrTerror(grip.causes))
            for id, grip in held
        ]

    def needs(self, character: Character, trial: PendingTest) -> bool:
        if trial == self.insanity_trial:
            return self.track.is_due(character)
        return not trial.retest or state_of(character.encounter(trial.source) or Encounter()) != "faced"

    def lose_source(self, character: Character, source: Ref) -> Step:
        met = character.encounter(source.id)
        if not met or state_of(met) == "faced":
            return Step(character)
        event = Recovered(ref(character), source, condition=_CONDITIONS[state_of(met)].name)
        return Step(put_in("faced", character, [met]), event)

    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        """Correct whatever grips the character, or else their test against the latest source."""
        state = next(state for state, condition in _CONDITIONS.items() if condition.name == name)
        present = {source.id for source in self.campaign.here.present}
        latest = [met for met in character.encounters if met.source in present][-1:]
        causes: Causes = "terror" if state in TERROR else "unsettling" if state == "unsettled" else "fear"
        changed = (
            Encounter(source=met.source).holding(met.of(FearState).but(state=state, causes=causes))
            for met in gripping(character) or latest or [Encounter()]
        )
        return Step(character.meeting(*changed), EffectSet(ref(character), condition=name))

    def calm(self, character: Character) -> Character:
        return put_in("faced", character, gripping(character))

    def cleared(self, character: Character, names: list[str]) -> Step:
        held = [met for met in gripping(character) if _CONDITIONS[state_of(met)].name in names]
        return Step(put_in("faced", character, held), EffectCleared(ref(character), condition=names[0]))

    def exported(self, character: Character) -> dict[str, object]:
        return {"fortune_points": Fortune().left(character)}

    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        working = self.fear_working(character, trial)
        fails = _still_gripped(working, 1)
        passes, rounds = 1 - fails, _rounds_to_pass(working)
        ip: Fraction | None
        felt = _felt(character, trial)
        failure = _CONDITIONS[_FAILURES[felt]].name
        if felt != "terror":
            ip, threshold = Fraction(), Fraction()
        elif self.settings.terror_ip == "once":
            ip, threshold = fails, fails * (needed == 1)
        else:
            ip, threshold = rounds, _still_gripped(working, needed) if needed else Fraction()
        results = {name: chance for name, chance in (("Unshaken", passes), (failure, fails)) if chance}
        lines = (_expected(rounds, ip), *to_threshold(threshold, needed))
        return Odds(results, ip, rounds, threshold, fails * (felt != "unsettling"), lines)


def _called_for(creature: Creature) -> Causes:
    return "fear" if creature.causes == "neither" else creature.causes


def _felt(character: Character, trial: PendingTest) -> Causes:
    return "fear" if level(character.traits, "fearless") else trial.of(FearOrTerror).causes


def _fails(working: RollBreakdown, after_rounds: int) -> Fraction:
    target = working.but(aids=()).target + total(working.aids, after_rounds)
    return 1 - Fraction(min(max(target, 0), 100), 100)


def _still_gripped(working: RollBreakdown, tests: int) -> Fraction:
    return prod((_fails(working, round) for round in range(tests)), start=Fraction(1))


def _rounds_to_pass(working: RollBreakdown) -> Fraction | None:
    """Round by round while modifiers run out, and then as a geometric series."""
    rounds, gripped = Fraction(), Fraction(1)
    steady = max((aid.rounds for aid in working.aids), default=0)
    for round in range(steady):
        gripped *= _fails(working, round)
        rounds += gripped
    fails = _fails(working, steady)
    if gripped and fails == 1:
        return None
    return rounds + (gripped * fails / (1 - fails) if gripped else 0)


def _expected(rounds: Fraction | None, ip: Fraction | None) -> Words:
    if ip is None:
        return Words(
            "**A pass is impossible**: it lasts while the source does, with Insanity Points without end"
        )
    if rounds is None:
        return Words(
            "**A pass is impossible**: it lasts while the source does, with {points} Insanity Points",
            points=decimal(ip),
        )
    return Words(
        "Expect {rounds} rounds and {points} Insanity Points until a pass",
        rounds=decimal(rounds),
        points=decimal(ip),
    )
