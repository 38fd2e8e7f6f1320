"""The board's characters, in few lines: each state's orders once, and under them who is in it."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import islice
from math import ceil

from bot.rules.engine import npcs
from bot.rules.interface import Condition, RuleSet, Track, registry, success_levels
from bot.rules.model import Character, Modifier
from bot.rules.model import events as kinds
from bot.rules.model.modifier import described
from bot.rules.narration.facts import Fact
from bot.ui.card import OFFER, Card, colour
from bot.ui.cards.parts import condition_lines, event_lines, mobs, stances
from bot.ui.sending.paging import batches
from bot.ui.text import GAP, Rendered, bold, dotted, plain, said, say, small
from bot.words import NOTHING, Plural, Term, Verbatim, Words, figure, joined, signed

_LATEST = 3  # facts shown for one character
_NAMES = 30  # to a line
_WIDTH = 36  # the letters that fit a line on a phone
_SMALL = 0.85  # the size of small print
_ROOM = 24  # the lines that fit a phone, between the title and two rows of buttons
_MOST_TO_FIT = 8  # characters and mobs, beyond which no squeezing would be enough
_ROOMY = 3  # groups, up to which a blank line parts them
_MOST_MODIFIERS = 4
_IN_THE_STATE = kinds.Awaited | kinds.RollDropped | kinds.ModifierAdded | kinds.ChangedScene | kinds.EffectSet
_Standing = tuple[Character, list[Condition]]


class _Fit(IntEnum):
    """How far a board is squeezed to fit a phone. The panel has whatever it then leaves out."""

    ROOMY, CLOSE, NO_NOTES, NO_DICE = range(4)


def add(card: Card, rules: RuleSet, characters: Sequence[Character], facts: Sequence[Fact]) -> None:
    """Add the characters as they stand, with the dice and costs of these facts."""
    # What someone did before they left this scene is no longer news here, even if they have come back.
    moved = {f.character: f.entry for f in facts if isinstance(f.event, kinds.ChangedScene)}
    theirs = condition_lines.by_character(f for f in facts if f.entry >= moved.get(f.character, 0))
    crowds = {npc: members for npc, members in npcs.mobs(characters).items() if members[1:]}
    singles = [(c, stances.of(rules, c)) for c in characters if c.npc not in crowds]
    mob_blocks, held = [], [states[0].severity for _, states in singles]
    for members in crowds.values():
        worst_of_each = mobs.states(rules, members)
        held += [state.severity for state in worst_of_each]
        mob_blocks.append([mobs.line(members, worst_of_each), *mobs.modifiers(members)[:2]])
    room = _ROOM - _height(card.lines)
    for fit in _Fit:
        lines = _lines(rules, singles, mob_blocks, theirs, fit)
        if len(singles) + len(crowds) > _MOST_TO_FIT or _height(lines) <= room:
            break
    card.lines += lines
    if (worst := max(held, default=-1)) >= 0:
        card.colour = colour(worst)


def _height(lines: list[str]) -> float:
    """Return about how many lines of ordinary print these take on a phone."""
    rows = "\n".join(lines).replace("**", "").splitlines()
    return sum(
        _SMALL * ceil(len(row) * _SMALL / _WIDTH) if row.startswith("-#") else ceil(len(row) / _WIDTH)
        for row in rows
    )


def _lines(
    rules: RuleSet,
    singles: list[_Standing],
    mob_blocks: list[list[str]],
    theirs: dict[int, list[Fact]],
    fit: _Fit,
) -> list[str]:
    groups: dict[tuple[float, str], list[_Standing]] = {}
    for character, states in singles:
        groups.setdefault((-states[0].severity, _heading(states[0], fit)), []).append((character, states))
    blocks = [_group(rules, heading, groups[rank, heading], theirs, fit) for rank, heading in sorted(groups)]
    blocks += mob_blocks
    parted = fit is _Fit.ROOMY and len(blocks) <= _ROOMY
    notes = dict.fromkeys(states[0].small_penalties for _, states in singles if fit < _Fit.NO_NOTES)
    characters = [character for character, _ in singles]
    return [
        *(line for block in blocks for line in (*block, *[GAP] * (parted and len(block) > 1))),
        *(_rolls_in_brief(rules, singles) if fit is _Fit.NO_DICE else ()),
        *(small(said(note)) for note in notes if note),
        *(_costs(characters, theirs) if fit is _Fit.ROOMY else _costs_in_brief(rules, characters, theirs)),
        *_modifiers(characters),
        *(_ended(theirs) if fit < _Fit.NO_NOTES else ()),
        *_notices(rules, characters),
    ]


def _heading(state: Condition, fit: _Fit) -> str:
    """Return a state's name, its orders and its penalties."""
    orders = joined(" ", [state.orders, state.line]) if state.brief is None else state.brief
    if state.severity <= 0 and state.brief is None:
        orders = NOTHING
    first = f"{stances.mark_of(state)} " + said(joined(": ", [Verbatim("**{}**", state.title), orders]))
    return ("\n" if fit is _Fit.ROOMY else " · ").join(filter(None, [first, said(state.penalties)]))


def _group(
    rules: RuleSet,
    heading: str,
    members: list[_Standing],
    theirs: dict[int, list[Fact]],
    fit: _Fit,
) -> list[str]:
    """Return one state's lines. Those who have no orders share one, and their news is small print."""
    parts = [
        (c.name, _details(rules, c, states, fit), _news(rules, c, theirs.get(c.id, []), fit))
        for c, states in members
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


def _details(rules: RuleSet, character: Character, states: list[Condition], fit: _Fit) -> list[str]:
    """Return how long the worst state lasts, what else grips the character, and what they have to roll."""
    worst, *others = states
    rounds = Plural("{count} round left", "{count} rounds left", worst.rounds_left or 0)
    details = [said(rounds) if worst.rounds_left else "", _with_sources(rules, said(worst.detail), worst)]
    details += [
        _with_sources(rules, said(_beside_a_worse(state)).replace("**", ""), state) for state in others
    ]
    details.append(_to_roll(rules, character, worst) if fit < _Fit.NO_DICE else "")
    if missed := condition_lines.not_tested_against(rules, character, worst):
        details.append(say("not tested against {sources}", sources=event_lines.few(missed, 2)))
    return list(filter(None, details))


def _to_roll(rules: RuleSet, character: Character, worst: Condition) -> str:
    """Return what the character has to roll, unless their state says enough."""
    tests, one_source = character.waiting, len(rules.campaign.here.present) < 2
    if all(trial.retest or (trial.source and one_source) for trial in tests):
        return "🎲 " + say("waiting to roll") if tests and worst is not stances.WAITING else ""
    named = condition_lines.waiting_tests(rules, character)
    return "🎲 " + say("to roll: {tests}", tests=named)


def _rolls_in_brief(rules: RuleSet, singles: list[_Standing]) -> list[str]:
    """Return a small line for each kind of waiting roll, with all who have it."""
    rollers: dict[str, list[str]] = {}
    for character, states in singles:
        rollers.setdefault(_to_roll(rules, character, states[0]), []).append(character.name)
    return [
        small(said(joined(": ", [_few(names), Rendered(roll)]))) for roll, names in rollers.items() if roll
    ]


def _beside_a_worse(state: Condition) -> Words:
    if state.aside is not None:
        return state.aside
    return state.line or Words("after that, still {state}", state=state.title)


def _with_sources(rules: RuleSet, text: str, state: Condition) -> str:
    sources = condition_lines.whose_doing(rules.campaign, state)
    return " ".join(filter(None, [text, sources and f"({sources})"]))


def _news(rules: RuleSet, character: Character, facts: list[Fact], fit: _Fit) -> list[str]:
    """Return the round's events for one character, with their dice."""
    facts = [fact for fact in facts if not isinstance(fact.event, _IN_THE_STATE | kinds.ModifierEnded)]
    if fit is _Fit.NO_DICE:  # the state is the result of these
        titles = [state.title for state in rules.conditions()]
        facts = [f for f in facts if not (f.text.result or f.text.brief in titles)]
    if character.waiting:  # the last round's dice would only be mistaken for this one's
        facts = [fact for fact in facts if fact.round == rules.campaign.here.round or not fact.is_test]
    # A bare die beside another kind of roll would be read as one more of that kind.
    mixed = any(fact.is_test and not fact.text.result for fact in facts[-_LATEST:])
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


def _costs_in_brief(
    rules: RuleSet, characters: Sequence[Character], theirs: dict[int, list[Fact]]
) -> list[str]:
    """Return one small line for each track, with each character's gain and, apart from it, their loss."""
    lines = []
    for key, track in registry.tracks().items():
        payers = []
        for character in characters:
            moves = [fact.gains.get(key, 0) for fact in theirs.get(character.id, [])]
            if sums := list(filter(None, (sum(m for m in moves if m > 0), sum(m for m in moves if m < 0)))):
                payers.append(joined(" ", [character.name, *map(signed, sums)]))
        if payers:
            lines.append(small(said(joined(": ", [track(rules).points_title, joined(", ", payers)]))))
    return lines


def _told(rules: RuleSet, fact: Fact, named: bool) -> str:
    """Return one event in brief. With `named`, a test against a source says which."""
    telling, made, here = fact.text, fact.event.breakdown, rules.campaign.here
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
    told = said(joined(": ", [Rendered(when), Rendered(what)])) if when and what else when or what
    if not (made and made.test and (telling.result or telling.tested or telling.roll)):
        return "" if telling.result else told
    if made.rating is not None:
        die = f"🎲 {made.roll}"
    else:
        die = "🎲 " + say("{roll} vs {score}", roll=made.roll, score=figure(made.target))
        die = dotted(die, said(success_levels.automatic(made)))
    return " ".join(filter(None, [told, die]))


def _modifiers(characters: Sequence[Character]) -> list[str]:
    """Return a small line for each modifier, with all who have it."""
    holders: dict[Modifier, list[str]] = {}
    for character in characters:
        for modifier in dict.fromkeys(character.modifiers):
            holders.setdefault(modifier, []).append(character.name)
    lines = [small(said(joined(": ", [_few(names), described(held)]))) for held, names in holders.items()]
    more = lines[_MOST_MODIFIERS:]
    return [*lines[:_MOST_MODIFIERS], *[small(say("and {count} more", count=len(more)))] * bool(more)]


def _ended(theirs: dict[int, list[Fact]]) -> list[str]:
    """Return a small line for each modifier that has run out this round."""
    events = (fact.event for facts in theirs.values() for fact in facts)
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
