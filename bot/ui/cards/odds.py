"""`/odds`, in figures and as a picture."""

from fractions import Fraction

from bot.rules.engine import odds as chances
from bot.rules.interface import CreatureRules, Odds, RuleSet
from bot.rules.interface.registry import rules_of
from bot.service.core import character_lookup
from bot.service.records.lookups import Forecast
from bot.ui.card import Card
from bot.ui.cards.parts import mobs
from bot.ui.pictures import odds_bars
from bot.ui.text import bare, dotted, label, said, say
from bot.words import Term, Words, signed


def forecast(found: Forecast) -> Card:
    """Return the odds card. It draws a picture, so call it off the event loop."""
    rules, source = rules_of(found.state), found.source
    modifier = say("modifier {amount}", amount=signed(found.modifier)) if found.modifier else ""
    strength = said(found.headline or CreatureRules.of(rules).strength(source))
    card = Card(dotted(say("Odds: {source}", source=Term(source.name)), strength, modifier))
    card.lines.append(
        say("Chance that anyone flees or freezes: **{chance}**", chance=chances.percent(found.anyone_routs))
    )
    card.lines += map(said, filter(None, [*found.hints, CreatureRules.of(rules).provenance(source, ())]))
    each = _by_name(found)
    for who, odds in each.items():
        lines = [f"**{percent(chance)}** {said(rules.titled(name))}" for name, chance in odds.results.items()]
        card.add(said(who), [*lines, *(f"> {said(line)}" for line in odds.lines)])
    bars = [
        (bare(who), {bare(rules.titled(name)): chance for name, chance in odds.results.items()})
        for who, odds in list(each.items())[: odds_bars.MOST_BARS]
    ]
    order = {bare(condition.title): condition.severity for condition in rules.conditions()}
    occurring = sorted(
        {name for _, results in bars for name in results}, key=lambda name: (order.get(name, -1), name)
    )
    card.file = "odds.png", odds_bars.draw(bars, occurring)
    cut = label("The picture shows the first {count}.", count=len(bars)) if len(bars) < len(each) else ""
    card.footer = dotted(label("Exact, for the party as it stands"), bare(rules.title), cut)
    return card


def _by_name(found: Forecast) -> dict[Words, Odds]:
    """Return the odds by character name, with each mob combined into one entry."""
    odds_of, each = {character.id: odds for character, odds in found.odds}, {}
    for members in character_lookup.listed(character for character, _ in found.odds).values():
        theirs = [odds_of[member.id] for member in members]
        each[mobs.name(members)] = _of_npcs(theirs, rules_of(found.state)) if members[0].npc else theirs[0]
    return each


def _of_npcs(members: list[Odds], rules: RuleSet) -> Odds:
    """Return the average odds of some NPCs, without the lines on points, which NPCs do not keep."""
    order = {condition.name: condition.severity for condition in rules.conditions()}
    names = dict.fromkeys(name for odds in members for name in odds.results)
    shares = {
        name: sum((odds.results.get(name, Fraction()) for odds in members), Fraction()) / len(members)
        for name in sorted(names, key=lambda name: order.get(name, -1))
    }
    routed = chances.decimal(sum((odds.rout for odds in members), Fraction()))
    lines = (Words("Expect {number} of them to flee or freeze", number=routed),) if members[1:] else ()
    return Odds(shares, lines=lines)


def percent(chance: Fraction) -> str:
    return said(chances.percent(chance))
