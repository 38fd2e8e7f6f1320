"""The smallest whole rule set, written against `bot.api` alone."""

from fractions import Fraction

from bot import api

CALM = api.Condition("Calm", 0, orders=api.Words("Acts as usual."))
HAUNTED = api.Condition("Haunted", 1, orders=api.Words("Will not go on."))


class Haunting(api.EditionState, frozen=True, tag="omens.haunting"):
    haunted: api.Public[bool] = False


class Read(api.Costly, frozen=True, tag="omens-read"):
    state: api.Public[str] = CALM.name
    working: api.IfSeen[api.RollBreakdown | None] = None


class Omens(api.RuleSet):
    key, title, stat = "omens", api.Words("Omens"), "WP"
    events, parts = (Read,), (api.Insanity,)

    def pending_test(self, creature, rating, terror):
        return api.PendingTest()

    def face(self, character, trial, source, roll, dice):
        working = api.RollRules.of(self).for_fear(character, trial, roll)
        return self._read(character, trial, source, working, failed=not working.passed)

    def disguised_pass(self, character, trial, source, immunity):
        return self._read(character, trial, source, api.RollBreakdown(aids=(immunity,)), failed=False)

    def _read(self, character, trial, source, working, failed):
        met = api.Encounter(source=trial.source).holding(Haunting(failed))
        state = HAUNTED if failed else CALM
        event = Read(api.ref(character), source, state=state.name, ip=int(failed), working=working)
        return api.Step(character.meeting(met), event, failed=failed)

    def conditions(self):
        return [CALM, HAUNTED]

    def states(self, character):
        return [HAUNTED] * any(met.of(Haunting).haunted for met in character.encounters)

    def set_effect(self, character, name, rounds, dice):
        met = api.Encounter().holding(Haunting(name == HAUNTED.name))
        return api.Step(character.meeting(met), api.EffectSet(api.ref(character), condition=name))

    def cleared(self, character, names):
        calm = character.meeting(*(met.holding(Haunting()) for met in character.encounters))
        return api.Step(calm, api.EffectCleared(api.ref(character), condition=names[0]))

    def odds(self, character, trial, needed):
        passes = Fraction(min(api.RollRules.of(self).for_fear(character, trial).target, 100), 100)
        return api.Odds({CALM.name: passes, HAUNTED.name: 1 - passes})

    @staticmethod
    def tell(event):
        slots = {"name": api.name_of(event), "source": api.source_of(event), "result": api.Term(event.state)}
        sentence = api.Words("**{name}** faces {source}: {result}", **slots)
        return api.EventText(sentence, api.dice_of(event.working), result=event.state)
