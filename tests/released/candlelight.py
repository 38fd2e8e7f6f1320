"""A rule set that exists only here, to show that one file is enough.

Roll over the source's length of name times ten, less Cool, or be Spooked and gain a Gloom.
Whistling ends it on an even roll.
"""

from fractions import Fraction

from bot.errors import Refusal
from bot.rules.common.character import Encounter, Trial
from bot.rules.common.event import Event, ref
from bot.rules.common.events import EffectSet
from bot.rules.common.knowledge import IfSeen, Public
from bot.rules.common.moves import Move
from bot.rules.common.odds import percent
from bot.rules.common.own import Own
from bot.rules.common.rule_set import Condition, Odds, RuleSet
from bot.rules.common.step import Step
from bot.rules.common.telling import Telling, name_of, source_of
from bot.rules.common.track import Track
from bot.words import NOTHING, Words

STEADY = Condition("Steady", 0)
SPOOKED = Condition("Spooked", 0.7, orders=Words("Must hold the candle."))


class Nerves(Own, frozen=True, tag="candle.nerves"):
    spooked: Public[bool] = False
    omen: int = 0  # unmarked, so the GM's alone


class Shadow(Own, frozen=True, tag="candle.shadow"):
    length: IfSeen[int] = 0


class Burden(Own, frozen=True, tag="candle.burden"):
    lasting = True
    gloom: Public[int] = 0


class Peered(Event, frozen=True, tag="candle.peered"):
    spooked: Public[bool] = False
    roll: IfSeen[int] = 0
    lingers: Public[bool] = True

    @property
    def gains(self):
        return {"gloom": 1} if self.spooked and self.lingers else {}

    def without_gains(self):
        return self.but(lingers=False)


class Whistled(Event, frozen=True, tag="candle.whistled"):
    in_tune: Public[bool] = False


class Gloom(Track):
    key, title = "gloom", Words("Gloom")

    def points(self, character):
        return character.of(Burden).gloom

    def shift(self, character, points):
        return character.holding(Burden(self.points(character) + points))


class Whistle(Move):
    key, label = "whistle", Words("Whistle")

    def open_to(self, rules, character, sources):
        return character.of(Nerves).spooked

    def make(self, play, character, asked):
        if not character.of(Nerves).spooked:
            raise Refusal("{name} has no need to whistle.", name=character.name)
        in_tune = play.dice.d100().total % 2 == 0
        return Step(
            play.rules.calm(character) if in_tune else character, Whistled(ref(character), in_tune=in_tune)
        )


class Candlelight(RuleSet):
    key, title, stat = "candle", Words("Candlelight"), "CL"
    events, lasting, moves = (Peered, Whistled), Gloom, (Whistle(),)

    def trial(self, creature, rating, terror):
        return Trial().holding(Shadow(len(creature.name)))

    def conditions(self):
        return [STEADY, SPOOKED]

    def condition(self, character):
        return SPOOKED if character.of(Nerves).spooked else None

    def edge(self, character, trial):
        return trial.of(Shadow).length * 10 - self.against(character, self.stat).score

    def face(self, character, trial, source, roll, dice):
        spooked = roll.total <= self.edge(character, trial)
        after = character.holding(Nerves(spooked, omen=roll.total)).meeting(Encounter(source=trial.source))
        return Step(after, Peered(ref(character), source, spooked=spooked, roll=roll.total), failed=spooked)

    def odds(self, character, trial, needed):
        chance = Fraction(min(max(self.edge(character, trial), 0), 100), 100)
        dark = Words("{chance} that the candle gutters", chance=percent(chance))
        return Odds({"Steady": 1 - chance, "Spooked": chance}, rout=chance, lines=(dark,))

    def set_effect(self, character, name, rounds, dice):
        return Step(character.holding(Nerves(name == "Spooked")), EffectSet(ref(character), condition=name))

    def calm(self, character):
        return character.holding(Nerves())

    def exported(self, character):
        return {"gloom": character.of(Burden).gloom}

    @staticmethod
    def tell(event):
        if isinstance(event, Whistled):
            return Telling(Words("**{name}** whistles", name=name_of(event)))
        sentence = Words("**{name}** peers at {source}", name=name_of(event), source=source_of(event))
        dice = Words("The wick shows {roll}", roll=event.roll) if event.roll else NOTHING
        return Telling(sentence, dice, result=(SPOOKED if event.spooked else STEADY).name)
