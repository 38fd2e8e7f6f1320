"""An everyday test in words: the result first, and then the dice."""

from bot.rules.interface import (
    EventText,
    EverydayEffects,
    EverydayRules,
    RollRules,
    dice_of,
    name_of,
    registry,
)
from bot.rules.interface.success_levels import effects_of
from bot.rules.model import Campaign, Opponent, RollBreakdown
from bot.rules.model.check import BARE_NUMBER
from bot.rules.model.events import Checked
from bot.rules.model.roll_breakdown import PASSED
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Verbatim, Words, figure, joined, signed


def tell(event: Checked) -> EventText:
    name, made, rule_set = name_of(event), event.working, registry.RULE_SETS.get(event.rules)
    if not (made and rule_set):  # older history does not say under which rules it was made
        sentence = _verdict(name, event.verdict == PASSED, made.stat if made and made.counts_levels else "")
        return EventText(sentence, dice_of(made), tested=True, roll=made.roll if made else 0)
    rules = rule_set(Campaign())
    everyday, other = EverydayRules.of(rules), event.opponent
    sentence, margin = _verdict(name, made.passed, made.stat), everyday.margin(made)
    dice = _dice(everyday, made)
    if other:
        lead = everyday.lead(made, other.working)
        sentence = _contest(name, made, other, lead)
        margin = NOTHING if lead is None else everyday.lead_in_words(made, other.working)
        theirs = [
            everyday.standing(other.working),
            everyday.flag(other.working),
            _dice(everyday, other.working),
        ]
        dice = joined(
            " · ", [everyday.standing(made), dice, Verbatim("{}: {}", _name(other), joined(" · ", theirs))]
        )
    if _is_a_whole_mob(event):  # its members share a line, whatever their margins
        return EventText(sentence)
    news = [Verbatim("**{}**", words) for words in (margin, everyday.flag(made)) if words]
    reminder = joined(" ", map(EverydayEffects.of(rules).remind, event.reminders))
    return EventText(joined(" · ", [sentence, *news]), dice, tested=True, roll=made.roll, reminder=reminder)


def _dice(everyday: EverydayRules, made: RollBreakdown) -> Words:
    """Return the roll and its target, and then whatever went into them."""
    rolled = Words("Rolled {roll} against {target}", roll=made.roll, target=figure(made.target))
    difficulty = RollRules.of(everyday.rules).difficulties.get(made.modifier, Words("modifier"))
    terms = [joined(" ", [signed(made.modifier), difficulty])] * bool(made.modifier) + effects_of(made)
    score = joined(" ", [full_name(made.stand_in or made.stat), made.score])
    if made.halved:
        score = Words(
            "untrained, so half of {stat}: {score}", stat=full_name(made.stand_in), score=made.score
        )
    always = Words("01–05 always pass") if made.passed else Words("96–100 always fail")
    asides = [
        joined(", ", [score, *terms]) if terms or made.stand_in else NOTHING,
        always if made.passed != (made.roll <= made.target) else NOTHING,
        Words("with +1 SL from Fortune") if made.lucky else NOTHING,
        everyday.aside(made),
        Words("rolled at the table") if made.test and made.test.typed else NOTHING,
    ]
    return joined(" · ", [rolled, *asides])


def _is_a_whole_mob(event: Checked) -> bool:
    return bool(event.character and event.character.npc and not event.character.id)


def _verdict(name: str, passed: bool, stat: str) -> Words:
    if stat in ("", BARE_NUMBER):
        return Words("**{name}** passed the test" if passed else "**{name}** failed the test", name=name)
    return Words(
        "**{name}** passed the {skill} test" if passed else "**{name}** failed the {skill} test",
        name=name,
        skill=full_name(stat),
    )


def _contest(name: str, made: RollBreakdown, other: Opponent, lead: int | None) -> Words:
    slots = {"name": name, "skill": full_name(made.stat), "opponent": _name(other)}
    if lead is None:
        return Words("**{name}** draws the {skill} test with {opponent}", **slots)
    if lead >= 0:
        return Words("**{name}** wins the {skill} test against {opponent}", **slots)
    return Words("**{name}** loses the {skill} test to {opponent}", **slots)


def _name(other: Opponent) -> str:
    return other.who.name or Words("the other side")
