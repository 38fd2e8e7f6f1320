"""4th edition's rolls, rounds, exemptions, stacks, sheet and help."""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.rules.fourth_edition import (
    broken,
    fear,
    sheet_fields,
)
from bot.rules.fourth_edition.conditions import BROKEN, FATIGUED
from bot.rules.fourth_edition.events import ImmunityEnded, Placed, StacksSet
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology.frenzy import end_frenzy
from bot.rules.fourth_edition.psychology.threats import felt_by, is_the_source
from bot.rules.fourth_edition.state import (
    Fear,
    Grudge,
    Nature,
    SceneState,
    Test,
    Threat,
    facing,
    fears,
    fears_now,
    hates,
    is_immune,
    purpose_of,
    unafraid_of,
)
from bot.rules.fourth_edition.success import breakdown, plain
from bot.rules.interface import (
    Exemptions,
    Guide,
    KindOfTest,
    Question,
    RecoveryDifficulty,
    RollRules,
    RoundRules,
    SheetFields,
    Stacks,
    Step,
    Track,
    Verdict,
)
from bot.rules.interface.success_levels import DIFFICULTIES, margin
from bot.rules.model import Character, Encounter, PendingTest, Profile, Ref, RollBreakdown, Sheet, ref
from bot.rules.model.events import Awaited, Recovered
from bot.rules.model.nature import SPECIES, species_named
from bot.rules.model.profile import is_small
from bot.rules.text.score_names import full_name
from bot.words import Term, Words

_RESOLUTE, _TOO_SMALL = Term("immune for now"), str(Term("unafraid"))
_FRENZIED, _ITSELF = str(Term("frenzied")), str(Term("the source"))
_TEST_NAMES = {
    "approach": Words("moving closer"),
    "engage": Words("standing firm"),
    "recovery": Words("recovery"),
    "exposure": Words("exposure"),
    "mutation": Words("mutation"),
    "frenzy": Term("Frenzy"),
}


class FourthRolls(RollRules):
    difficulties = DIFFICULTIES

    def test_name(self, trial: PendingTest) -> Words:
        test = trial.of(Test)
        if trial.of(Threat).unnerved:
            return Words("{source} after Fearless", source=super().test_name(trial))
        if test.purpose == "plain":
            return full_name(test.stat)
        return _TEST_NAMES.get(test.purpose) or super().test_name(trial)

    def without_purchases(self, trial: PendingTest) -> PendingTest:
        return trial.holding(trial.of(Test).but(lucky=False, sure=False))

    def against(self, character: Character, stat: str) -> RollBreakdown:
        return breakdown(character, stat)

    def for_check(self, character: Character, trial: PendingTest) -> RollBreakdown:
        test = trial.of(Test)
        return super().for_check(character, trial).but(lucky=test.lucky, sure=test.sure)

    def verdict(self, roll: int, target: int) -> Verdict:
        throw = plain(target, roll)
        return Verdict(throw.passed, margin(throw))

    def current(self, character: Character) -> Profile:
        base, penalty = character.profile, broken.penalty(character)
        return {stat: score if is_small(stat, base) else score - penalty for stat, score in base.items()}

    def awaited(self, character: Character, trial: PendingTest) -> Awaited:
        test = trial.of(Test)
        if test.purpose == "recovery":  # its target moves with each Broken that is lost meanwhile
            return Awaited(ref(character), purpose=test.purpose, stat=test.stat)
        if test.purpose == "exposure" or test.purpose == "mutation" or test.purpose == "frenzy":
            target = breakdown(character, test.stat, trial.modifier).target
            return Awaited(ref(character), purpose=test.purpose, stat=test.stat, target=target)
        return super().awaited(character, trial)


class FourthRounds(RoundRules):
    ends_with_source = True

    def needs(self, character: Character, trial: PendingTest) -> bool:
        if purpose_of(trial) == "recovery":
            return fear.may_recover(character)
        if purpose_of(trial) in ("approach", "frenzy") and character.of(SceneState).broken:
            return False
        if purpose_of(trial) == "grudge":
            grips = any(met.source == trial.source for met in grudges.gripping(character))
            return grips or bool(grudges.untested(self.campaign, character, trial))
        if trial.retest or purpose_of(trial) in ("approach", "engage"):
            return fears_now(character, trial.source)
        return purpose_of(trial) != "mutation" or Track.of(self.rules).is_due(character)

    def needed_again(self, character: Character, trial: PendingTest) -> list[PendingTest]:
        return fear.second_recovery(character, trial)

    def comes_before(self, waiting: PendingTest, trial: PendingTest) -> bool:
        return purpose_of(waiting) == "recovery" and trial.retest and purpose_of(trial) == "dread"

    def count_down(self, character: Character) -> Step:
        character = fear.in_a_new_round(character)
        nerve, step = character.of(SceneState), Step(character)
        if 0 < nerve.immune_until < self.campaign.here.round:
            nerve = nerve.but(immune_until=0)
            step = Step(character.holding(nerve), ImmunityEnded(ref(character)))
        if not nerve.hiding:
            return step
        hid = fear.rally(character.holding(nerve.but(hiding=False)), broken.BY_HIDING, "hiding")
        return Step(hid.character, *step.events, *hid.events)

    def retests(self, character: Character) -> list[PendingTest]:
        return fear.retests(character)

    def renumbered(self, character: Character, rounds: int) -> Character:
        nerve = character.of(SceneState)
        grudging = [met.holding(met.of(Grudge).but(round=0)) for met in grudges.stirred(character)]
        until = nerve.immune_until and max(nerve.immune_until + rounds, 1)
        return character.meeting(*grudging).holding(nerve.but(immune_until=until))

    def lose_source(self, character: Character, source: Ref) -> Step:
        step, nerve = Step(character), character.of(SceneState)
        if held := [met for met in fears(character) if met.source == source.id]:
            ended = Recovered(ref(character), source, condition=str(Term("Fear")))
            step = Step(unafraid_of(character, held), ended)
        elif (met := character.encounter(source.id)) and hates(met):
            step = Step(unafraid_of(character, [met]))
        step = grudges.ending(self.campaign, step, lambda met: met.source == source.id)
        if not nerve.engaged or self.campaign.here.present:
            return step
        free = step.character.holding(nerve.but(engaged=False))
        return Step(free, *step.events, Placed(ref(character), how="free"))

    def end_scene(self, character: Character) -> Step:
        nerve = character.of(SceneState)
        calm = end_frenzy(character) if nerve.frenzied else Step(character)
        if not nerve.broken:
            return calm
        rallied = fear.rally(calm.character, nerve.broken, "scene")
        return Step(rallied.character, *calm.events, *rallied.events)


class FourthDifficulty(RecoveryDifficulty):
    def at_difficulty(self, retest: PendingTest, modifier: int) -> PendingTest:
        return retest.but(modifier=modifier) if purpose_of(retest) == "recovery" else retest


class FourthExemptions(Exemptions):
    revealing_exemptions = frozenset({_TOO_SMALL, _ITSELF})

    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        if purpose_of(trial) != "dread":
            return None
        if trait := super().exemption(character, trial):
            return trait
        if grudges.untested(self.campaign, character, trial):
            return None
        if not felt_by(character, trial.of(Threat))[1]:
            return _ITSELF if is_the_source(character, trial.of(Threat)) else _TOO_SMALL
        if character.of(SceneState).frenzied:
            return _FRENZIED
        return str(_RESOLUTE) if is_immune(character) else None

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        """Return a paused Fear, or one that begins when Frenzy or Resolve's immunity ends."""
        if self.exemption(character, trial) in (_RESOLUTE, _FRENZIED):
            return facing(character, trial.source).holding(fear.met_by(character, trial))
        held = (met.of(Fear).but(running=False) for met in fears(character) if met.source == trial.source)
        return facing(character, trial.source).but(exempt=True).holding(*held)

    def after_immunity(self, met: Encounter) -> Encounter | None:
        paused = met.of(Fear)
        return met.but(exempt=False).holding(paused.but(running=True)) if paused.rating else None

    def kind_of_test(self, trial: PendingTest) -> KindOfTest | None:
        if purpose_of(trial) in ("dread", "approach", "engage", "grudge"):
            return "fear"
        return "recovery" if purpose_of(trial) == "recovery" else None


class FourthStacks(Stacks):
    def set_stacks(self, character: Character, name: str, stacks: int) -> Step:
        if name not in (BROKEN.name, FATIGUED.name):
            raise Refusal("Only Broken and Fatigued are set by hand. Use `/fear`, or `/effect clear`.")
        before = broken.stacks(character)
        after = (stacks, before[1]) if name == BROKEN.name else (before[0], stacks)
        return Step(
            broken.with_stacks(character, *after), StacksSet(ref(character), condition=name, stacks=stacks)
        )


class FourthSheet(SheetFields):
    scale = "4e"

    def filled(self, character: Character, sheet: Sheet) -> Step:
        return sheet_fields.filled(character, sheet)

    def particulars(self, character: Character) -> dict[str, str | int | None]:
        return sheet_fields.particulars(character)

    def about(self, character: Character) -> list[Words]:
        nature = character.of(Nature)
        return [
            *(Term(word) for word in (nature.species, nature.size) if word),
            *super().about(character),
            *Track.of(self.rules).verdicts(character),
        ]

    def exported(self, character: Character) -> dict[str, object]:
        return sheet_fields.exported(self.campaign, character)

    def imported(self, character: Character, keys: Mapping[str, object]) -> Character:
        return sheet_fields.imported(self.campaign, character, keys)


class FourthGuide(Guide):
    help = (
        Words("`/approach` when someone afraid moves closer, and `/engage` when the source does."),
        Words("`/corruption` tests an exposure, and `/frenzy` enters or ends a Frenzy."),
    )
    player_help = (
        Words("`/approach` to move closer to what you fear."),
        Words("`/fortune spend` rerolls a failed test, and `/resolve spend` shakes off Fear or Broken."),
    )
    short_words = (
        *Guide.short_words,
        Words("SL are Success Levels: the tens of the score less the tens of the roll."),
    )
    asks = (
        Question.for_score("CL"),
        Question("species", Words("Species"), required=False, choices=SPECIES),
        Question.for_score("WP", required=False),
        Question.for_score("T", required=False),
    )

    def newcomer(self, name: str, answers: Mapping[str, str]) -> Sheet:
        species = species_named(answers["species"]) if "species" in answers else None
        return super().newcomer(name, answers).but(species=species)
