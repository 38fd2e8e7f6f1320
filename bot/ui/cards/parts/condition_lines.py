"""Each character's part of a card: what they must do, for how long, what it cost, and last, the dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.rules.engine import npcs
from bot.rules.interface import Condition, RollRules, RuleSet, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character, Event
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact
from bot.ui.card import Card, colour
from bot.ui.cards.parts import event_lines, mobs, stances
from bot.ui.text import GAP, Rendered, bold, dotted, plain, said, say, small
from bot.words import NOTHING, Plural, Term, Verbatim, Words, joined

_LATEST = 4  # facts shown for one character
_EACH_IN_FULL = 10  # characters, beyond which those in one state share its orders


def add_groups(
    card: Card,
    state: Campaign,
    characters: Iterable[Character],
    events: Sequence[Event | Fact] = (),
    *,
    totals: bool = False,
) -> None:
    """Add the characters as they stand now. `totals` gives everyone's lasting points and modifiers."""
    rules = rules_of(state)
    theirs = by_character(e if isinstance(e, Fact) else Fact(e, round=state.here.round) for e in events)
    parts = [
        _Part(rules, c, stances.of(rules, c), theirs.get(c.id, []), state.here.round, totals)
        for c in characters
        if not c.retired
    ]
    _add(card, parts)


def add_recorded(card: Card, rules: RuleSet, facts: Sequence[Fact], round: int) -> list[Character]:
    """Add the characters as these facts left them, and return them. Today's state plays no part."""
    parts = []
    for _, own in sorted(by_character(facts).items()):
        # A button that is pressed in a later round must not bring that round's state with it.
        then = [fact for fact in own if fact.round == round] or own
        parts.append(_Part(rules, *stances.on_record(rules, then), own, round, False))
    _add(card, parts)
    return [part.character for part in parts]


def by_character(facts: Iterable[Fact]) -> dict[int, list[Fact]]:
    theirs: dict[int, list[Fact]] = {}
    for fact in facts:
        if fact.event.character:
            theirs.setdefault(fact.event.character.id, []).append(fact)
    return theirs


def heading(condition: Condition) -> str:
    return f"{stances.mark_of(condition)} {said(condition.title)}"


def rule_lines(condition: Condition) -> list[str]:
    lines = [said(words) for words in (condition.orders, condition.penalties, condition.line) if words]
    return ["\n".join(lines)] if lines else []


def whose_doing(campaign: Campaign, state: Condition) -> str:
    """Return the sources of a state, where the scene has more than one."""
    named = [Term(campaign.here.sources[id].name) for id in state.sources if id in campaign.here.sources]
    if not named or len(campaign.here.present) < 2:
        return ""
    return say("from {sources}", sources=event_lines.few(named, 2))


def waiting_tests(rules: RuleSet, character: Character) -> Words:
    """Return the names of the first few tests that the character has to roll, each once."""
    return event_lines.few(list(dict.fromkeys(map(RollRules.of(rules).test_name, character.waiting))), 2)


def not_tested_against(rules: RuleSet, character: Character, worst: Condition) -> list[Words]:
    """Return the sources that the character has yet to face, unless they have faced none."""
    if character.out or character.away or worst is stances.NOT_TESTED:
        return []
    present = rules.campaign.here.present
    return [Term(s.name) for s in present if not (character.encounter(s.id) or character.waits_for(s.id))]


def _add(card: Card, parts: "list[_Part]") -> None:
    of_id = {part.character.id: part for part in parts}
    crowds = {npc: members for npc, members in npcs.mobs(p.character for p in parts).items() if members[1:]}
    singles = [part for part in parts if part.character.npc not in crowds]
    several = len({fact.event.concerns for part in parts for fact in part.facts if fact.event.source}) > 1
    if len(singles) <= _EACH_IN_FULL:
        told: dict[tuple[Words, Words], str] = {}  # who was first given each set of orders
        card.lines += ["\n".join([*part.in_full(several, told), GAP]) for part in singles]
    else:
        groups: dict[Condition, list[str]] = {}
        for part in singles:
            alike = groups.setdefault(part.states[0].but(rounds_left=None, sources=()), [])
            alike.append("\n".join(part.in_brief(several)))
        for group in sorted(groups, key=lambda group: -group.severity):
            card.add(heading(group), [*rule_lines(group), *groups[group]])
    for members in crowds.values():
        crowd = [of_id[member.id] for member in members]
        lately = (fact.event for part in crowd for fact in part.facts)
        card.lines.append(mobs.on_a_card(members, [part.states[0] for part in crowd], lately, crowd[0].live))
    notes = dict.fromkeys(state.small_print for part in singles for state in part.states)
    card.lines += [small(said(words)) for words in notes if words]
    if (worst := max((part.states[0].severity for part in parts), default=-1)) >= 0:
        card.colour = colour(worst)


@dataclass
class _Part:
    """One character's part of a card."""

    rules: RuleSet
    character: Character
    states: list[Condition]
    facts: list[Fact]
    round: int  # of the card
    live: bool  # the card is the board

    def in_full(self, several: bool, told: dict[tuple[Words, Words], str]) -> list[str]:
        """Return their lines. `several` says that the card tells of more than one source."""
        state, name = self.states[0], self.character.name
        if (
            state.severity > 0
            and state.orders
            and told.setdefault((state.orders, state.penalties), name) != name
        ):
            same = Words("The same orders as {name}.", name=told[state.orders, state.penalties])
            state = state.but(orders=same, penalties=NOTHING)
        if state is stances.NOT_TESTED and not (self.live or any(fact.event.source for fact in self.facts)):
            return [bold(self.character.name), *self._rest(several)]  # it tells of no test against a source
        slots = {"name": self.character.name, "state": state.title}
        first: Words = Verbatim("**{name}: {state}**", **slots)
        if rounds := state.rounds_left:
            first = Plural(
                "**{name}: {state}** for {count} round",
                "**{name}: {state}** for {count} rounds",
                rounds,
                **slots,
            )
        by = self._by(state)
        return [
            f"{stances.mark_of(self.states[0])} {dotted(said(first), '' if state.line else by)}",
            *self._to_roll(),
            *(dotted(line, by if state.line else "") for line in rule_lines(state)),
            *self._rest(several),
        ]

    def in_brief(self, several: bool) -> list[str]:
        """Return their lines without the state and its orders, which a group shares."""
        rounds = self.states[0].rounds_left
        lasts = said(Plural("{count} round", "{count} rounds", rounds)) if rounds else ""
        first = dotted(bold(self.character.name), lasts, self._by(self.states[0]))
        return [first, *self._to_roll(), *self._rest(several)]

    def _to_roll(self) -> list[str]:
        waiting, heads = self.character.waiting, self.states[0] is stances.WAITING
        if not waiting or (
            heads and all(t.source for t in waiting) and len(self.rules.campaign.here.present) < 2
        ):
            return []
        tests = waiting_tests(self.rules, self.character)
        if heads:
            return [say("To roll: {tests}", tests=tests)]
        if all(trial.source for trial in waiting):
            return ["🎲 " + say("Waiting to roll against {sources}: press Roll.", sources=tests)]
        return ["🎲 " + say("Waiting to roll for {tests}: press Roll.", tests=tests)]

    def _rest(self, several: bool) -> list[str]:
        lines = [
            dotted(
                said(state.line or Words("After that, still **{state}**", state=state.title)), self._by(state)
            )
            for state in self.states[1:]
        ]
        lines += self._untested()
        # A waiting roll and a new modifier show in the state. Each modifier that ends is told.
        facts = [fact for fact in self.facts if not isinstance(fact.event, kinds.Awaited)]
        facts = [fact for fact in facts if not (self.live and isinstance(fact.event, kinds.ModifierAdded))]
        left_out = [fact for fact in facts if not isinstance(fact.event, kinds.ModifierEnded)][:-_LATEST]
        if left_out:
            lines += filter(None, [gains_and_losses(left_out), event_lines.in_history(len(left_out))])
        shown = [fact for fact in facts if fact not in left_out]
        for place, fact in enumerate(shown):
            # A bare die below another fact would be read as that fact's.
            lines += filter(None, [self._told(fact, several or len(facts) > 1, several or place > 0)])
        if self.live:
            lines += [*self._total(shown), *event_lines.modifiers(self.character)]
        return lines

    def _untested(self) -> list[str]:
        missed = not_tested_against(self.rules, self.character, self.states[0]) if self.live else []
        return (
            ["❔ " + say("Not tested against {sources}", sources=event_lines.few(missed, 2))]
            if missed
            else []
        )

    def _told(self, fact: Fact, among_others: bool, labelled: bool) -> str:
        """Return one fact, with its own cost and dice. The result that heads the part is not repeated."""
        telling, name, source = fact.text, self.character.name, fact.event.source
        when = say("Round {round}", round=fact.round) if fact.round not in (0, self.round) else ""
        if not telling.result:
            words = None if telling.says_points else said(telling.sentence)
            return dotted(when, event_lines.told(fact, words=words).replace(bold(name), plain(name), 1))
        elsewhere = any(id != fact.event.concerns for state in self.states for id in state.sources)
        overtaken = telling.result != self.states[0].name and (among_others or self.live)
        if not (when or labelled or elsewhere or overtaken or (among_others and fact.gains)):
            return event_lines.told(fact, words="")
        name = said(Term(source.name)) if source else ""
        result = said(joined(": ", [Rendered(name), self.rules.titled(telling.result)]))
        lines = [
            dotted(when, name, cost) if (cost := event_lines.cost(fact)) else "",
            event_lines.refund(fact),
        ]
        return "\n".join([*filter(None, lines), small(dotted(when, result, event_lines.dice_in(telling)))])

    def _total(self, shown: list[Fact]) -> list[str]:
        """Return their lasting points, unless the last cost on the card gives the same total."""
        track, character = Track.of(self.rules), self.character
        given = [f.after.totals[track.key] for f in shown if f.after and track.key in f.gains]
        now = track.points(character), track.threshold(character)
        return (
            [small(event_lines.total(track, character))] if given[-1:] != [now] and (given or now[0]) else []
        )

    def _by(self, state: Condition) -> str:
        return whose_doing(self.rules.campaign, state)


def gains_and_losses(facts: Iterable[Fact]) -> str:
    """Return the sum of the gains and, apart from it, the sum of the losses."""
    sums: Counter[tuple[bool, str]] = Counter()
    for fact in facts:
        for key, points in fact.gains.items():
            sums[points < 0, key] += points
    return dotted(*(event_lines.change(key, points, None) for (_, key), points in sorted(sums.items())))
