"""The board's characters, in few lines: each state's orders once, and under them who is in it."""

from collections.abc import Sequence
from itertools import islice

from bot.rules.engine import npcs
from bot.rules.interface import Condition, RollRules, RuleSet, Track
from bot.rules.model import Character, Modifier
from bot.rules.model import events as kinds
from bot.rules.model.modifier import described
from bot.rules.narration.facts import Fact
from bot.rules.narration.sentences import tell
from bot.ui.card import OFFER, Card, colour
from bot.ui.cards.parts import condition_lines, event_lines, mobs, stances
from bot.ui.sending.paging import batches
from bot.ui.text import GAP, Rendered, bold, dotted, plain, said, say, small
from bot.words import NOTHING, Plural, Term, Verbatim, Words, figure, joined

_LATEST = 3  # facts shown for one character
_NAMES = 30  # to a line
_WIDTH = 36  # the letters that fit a line on a phone
_ROOMY = 3  # groups, up to which a blank line parts them
_MOST_MODIFIERS = 4
_IN_THE_STATE = kinds.Awaited | kinds.RollDropped | kinds.ModifierAdded | kinds.ChangedScene | kinds.EffectSet


def add(card: Card, rules: RuleSet, characters: Sequence[Character], facts: Sequence[Fact]) -> None:
    """Add the characters as they stand, with the dice and costs of these facts."""
    theirs = condition_lines.by_character(facts)
    crowds = {npc: members for npc, members in npcs.mobs(characters).items() if members[1:]}
    singles = [character for character in characters if character.npc not in crowds]
    groups: dict[tuple[float, str], list[tuple[Character, list[Condition]]]] = {}
    for character in singles:
        states = stances.of(rules, character)
        groups.setdefault((-states[0].severity, _heading(states[0])), []).append((character, states))
    blocks = [_group(rules, heading, groups[rank, heading], theirs) for rank, heading in sorted(groups)]
    held: list[float] = []
    for members in crowds.values():
        worst_of_each = mobs.states(rules, members)
        held += [state.severity for state in worst_of_each]
        blocks.append([mobs.line(members, worst_of_each), *mobs.modifiers(members)[:2]])
    for block in blocks:
        card.lines += [*block, *[GAP] * (len(blocks) <= _ROOMY and len(block) > 1)]
    notes = dict.fromkeys(state.small_penalties for members in groups.values() for _, (state, *_) in members)
    card.lines += [
        *(small(said(note)) for note in notes if note),
        *_costs(singles, theirs),
        *_modifiers(singles),
        *_ended(characters, theirs),
        *_notices(rules, singles),
    ]
    if (worst := max([*held, *(-rank for rank, _ in groups)], default=-1)) >= 0:
        card.colour = colour(worst)


def _heading(state: Condition) -> str:
    """Return a state's name, its orders and its penalties."""
    orders = joined(" ", [state.orders, state.line]) if state.brief is None else state.brief
    if state.severity <= 0 and state.brief is None:
        orders = NOTHING
    first = f"{stances.mark_of(state)} " + said(joined(": ", [Verbatim("**{}**", state.title), orders]))
    return "\n".join(filter(None, [first, said(state.penalties)]))


def _group(
    rules: RuleSet,
    heading: str,
    members: list[tuple[Character, list[Condition]]],
    theirs: dict[int, list[Fact]],
) -> list[str]:
    """Return one state's lines. Those who have no orders share one, and their news is small print."""
    parts = [
        (c.name, _details(rules, c, states), _news(rules, c, theirs.get(c.id, []))) for c, states in members
    ]
    worst = members[0][1][0]
    if worst.severity > 0 or worst.brief:
        return [heading, *(_line(*part) for part in parts)]
    names = [", ".join(plain(name) for name, *_ in some) for some in batches(parts, _NAMES)]
    news = [f"{plain(name)} {dotted(*news)}" for name, details, news in parts if news and not details]
    return [
        said(Verbatim("{}: {}", Rendered(heading), Rendered(names[0]))),
        *names[1:],
        *(small("; ".join(some)) for some in batches(news, 5)),
        *(_line(*part) for part in parts if part[1]),
    ]


def _line(name: str, details: list[str], news: list[str]) -> str:
    """Return a character's line. News that would not fit it goes below, in small print."""
    if not (news and details) or len(dotted(name, *details, *news)) <= _WIDTH:
        return f"{bold(name)} {dotted(*details, *news)}".rstrip()
    return f"{bold(name)} {dotted(*details)}\n{small(dotted(*news))}"


def _details(rules: RuleSet, character: Character, states: list[Condition]) -> list[str]:
    """Return how long the worst state lasts, what else grips the character, and what they have to roll."""
    campaign, (worst, *others) = rules.campaign, states
    rounds = Plural("{count} round left", "{count} rounds left", worst.rounds_left or 0)
    details = [said(rounds) if worst.rounds_left else "", _with_sources(rules, said(worst.detail), worst)]
    details += [_with_sources(rules, said(_beside_a_worse(state)), state) for state in others]
    tests = character.waiting
    usual = all(trial.retest or (trial.source and len(campaign.here.present) < 2) for trial in tests)
    if not usual:
        named = event_lines.few([RollRules.of(rules).test_name(trial) for trial in tests], 2)
        details.append("🎲 " + say("to roll: {tests}", tests=named))
    elif tests and worst is not stances.WAITING:
        details.append("🎲 " + say("waiting to roll"))
    if missed := condition_lines.not_tested_against(rules, character, worst):
        details.append(say("not tested against {sources}", sources=event_lines.few(missed, 2)))
    return list(filter(None, details))


def _beside_a_worse(state: Condition) -> Words:
    if state.aside is not None:
        return state.aside
    return state.line or Words("after that, still {state}", state=state.title)


def _with_sources(rules: RuleSet, text: str, state: Condition) -> str:
    return " ".join(filter(None, [text, condition_lines.whose_doing(rules.campaign, state)]))


def _news(rules: RuleSet, character: Character, facts: list[Fact]) -> list[str]:
    """Return the round's events for one character, with their dice."""
    facts = [fact for fact in facts if not isinstance(fact.event, _IN_THE_STATE | kinds.ModifierEnded)]
    if character.waiting:  # the last round's dice would only be mistaken for this one's
        facts = [fact for fact in facts if fact.round == rules.campaign.here.round or not fact.is_test]
    # A bare die beside another kind of roll would be read as one more of that kind.
    mixed = any(fact.is_test and not tell(fact.event).result for fact in facts[-_LATEST:])
    named = mixed or len(rules.campaign.here.sources) > 1
    latest = list(islice(filter(None, (_told(rules, fact, named) for fact in reversed(facts))), _LATEST + 1))
    return ["…"] * bool(latest[_LATEST:]) + latest[:_LATEST][::-1]


def _costs(characters: Sequence[Character], theirs: dict[int, list[Fact]]) -> list[str]:
    """Return a small line for each cost of this round, with all who paid it."""
    payers: dict[str, list[str]] = {}
    for character in characters:
        if cost := condition_lines.gains_and_losses(theirs.get(character.id, [])):
            payers.setdefault(cost, []).append(character.name)
    return [small(said(joined(": ", [Rendered(cost), _few(names)]))) for cost, names in payers.items()]


def _told(rules: RuleSet, fact: Fact, named: bool) -> str:
    """Return one event in brief. With `named`, a test against a source says which."""
    telling, made, here = tell(fact.event), fact.event.breakdown, rules.campaign.here
    when = say("Round {round}", round=fact.round) if fact.round not in (0, here.round) else ""
    source = fact.event.source
    if telling.result or isinstance(fact.event, kinds.Exempt):
        what = (
            say("against {source}", source=Term(source.name)) if source and telling.result and named else ""
        )
    elif telling.brief is not None:
        what = said(telling.brief)
    else:
        name = bold(fact.event.character.name) if fact.event.character else ""
        what = said(telling.sentence).removeprefix(f"{name} ").replace(name, name.strip("*"), 1)
    if not (made and made.test and (telling.result or telling.tested or telling.roll)):
        return " ".join(filter(None, [when, what])) if not telling.result else ""
    if made.rating is not None:
        die = f"🎲 {made.roll}"
    else:
        die = "🎲 " + say("{roll} vs {score}", roll=made.roll, score=figure(made.target))
    return " ".join(filter(None, [when, what, die]))


def _modifiers(characters: Sequence[Character]) -> list[str]:
    """Return a small line for each modifier, with all who have it."""
    holders: dict[Modifier, list[str]] = {}
    for character in characters:
        for modifier in dict.fromkeys(character.modifiers):
            holders.setdefault(modifier, []).append(character.name)
    lines = [small(said(joined(": ", [_few(names), described(held)]))) for held, names in holders.items()]
    more = lines[_MOST_MODIFIERS:]
    return [*lines[:_MOST_MODIFIERS], *[small(say("and {count} more", count=len(more)))] * bool(more)]


def _ended(characters: Sequence[Character], theirs: dict[int, list[Fact]]) -> list[str]:
    """Return a small line for each modifier that has run out this round."""
    events = (fact.event for character in characters for fact in theirs.get(character.id, []))
    lines = [small(line) for line in mobs.sentences(e for e in events if isinstance(e, kinds.ModifierEnded))]
    more = lines[_MOST_MODIFIERS:]
    return [*lines[:_MOST_MODIFIERS], *[small(say("and {count} more", count=len(more)))] * bool(more)]


def _notices(rules: RuleSet, characters: Sequence[Character]) -> list[str]:
    """Return a line for each thing that lasting points call for. The panel has their buttons."""
    due: dict[Words, list[str]] = {}
    for character in characters:
        for notice in Track.of(rules).notices(character):
            due.setdefault(notice.heading, []).append(character.name)
    return [
        f"{OFFER} " + say("**{what}**: {names}. Press Act…", what=heading, names=_few(names))
        for heading, names in due.items()
    ]


def _few(names: list[str]) -> Words:
    return event_lines.few([Verbatim("{}", name) for name in names], 5)
