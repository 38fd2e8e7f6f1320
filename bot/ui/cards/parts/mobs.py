"""A mob on a card: one line for how it stands, and one for each thing that its members did alike."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.rules.interface import Condition, Conduct, RuleSet
from bot.rules.model import Character, Event, Modifier, Ref
from bot.rules.model.events import ModifierEnded
from bot.rules.model.modifier import described
from bot.rules.narration.facts import Fact
from bot.rules.narration.sentences import tell
from bot.ui.cards.parts import event_lines, stances
from bot.ui.text import GAP, Rendered, bold, dotted, said, say, small
from bot.words import Plural, Verbatim, Words, joined

_MOST_STATES = 3  # named for one conduct
_MOST_UNDER = 3  # lines under a mob's own


def _doing(count: int) -> dict[Conduct, Words]:
    """Mildest first."""
    return {
        "holds": Plural("{count} holds", "{count} hold", count),
        "wavers": Plural("{count} fights at a penalty", "{count} fight at a penalty", count),
        "attacks": Plural("{count} must attack", "{count} must attack", count),
        "keeps back": Plural("{count} cannot advance", "{count} cannot advance", count),
        "backs away": Plural("{count} backs away", "{count} back away", count),
        "runs": Plural("{count} runs", "{count} run", count),
        "routs": Plural("{count} flees or freezes", "{count} flee or freeze", count),
        "freezes": Plural("{count} freezes", "{count} freeze", count),
        "cowers": Plural("{count} cowers", "{count} cower", count),
    }


def name(members: Sequence[Character]) -> Words:
    first = members[0]
    if first.npc and members[1:]:
        return Words("{count} {name}", count=len(members), name=first.npc.name)
    return Verbatim("{name}", name=first.name)


def states(rules: RuleSet, members: Sequence[Character]) -> list[Condition]:
    """The worst that grips each."""
    present, held = rules.campaign.here.present, [stances.of(rules, member)[0] for member in members]
    # Being spared one source says nothing of another.
    return [
        stances.NOT_TESTED
        if state is stances.EXEMPT and not all(member.encounter(s.id) for s in present)
        else state
        for member, state in zip(members, held, strict=True)
    ]


def line(members: Sequence[Character], held: Sequence[Condition]) -> str:
    """12 Watchmen: 7 hold, 5 run (Terrified)."""
    alike: dict[Conduct, Counter[Words]] = {}
    for state in sorted(
        (state for state in held if state is not stances.NOT_TESTED), key=lambda s: s.severity
    ):
        alike.setdefault(state.conduct or ("wavers" if state.severity > 0 else "holds"), Counter())[
            state.title
        ] += 1
    parts = [_part(conduct, alike[conduct]) for conduct in _doing(0) if conduct in alike]
    if untested := held.count(stances.NOT_TESTED):
        parts.append(Plural("{count} is not tested", "{count} are not tested", untested))
    rounds = max(state.rounds_left or 0 for state in held)
    lasts = said(Plural("1 round left", "up to {count} rounds left", rounds)) if rounds else ""
    worst = stances.mark_of(max(held, key=lambda state: state.severity))
    return dotted(
        f"{worst} " + said(joined(": ", [Rendered(bold(name(members))), joined(", ", parts)])), lasts
    )


def modifiers(members: Sequence[Character]) -> list[str]:
    """A small line for each, which says who has it unless they all do."""
    holders: dict[Modifier, list[Character]] = {}
    for member in members:
        for modifier in dict.fromkeys(member.modifiers):
            holders.setdefault(modifier, []).append(member)
    return [
        small(said(joined(": ", [name(some) if len(some) < len(members) else "", described(modifier)])))
        for modifier, some in holders.items()
    ]


def on_a_card(
    members: Sequence[Character], held: Sequence[Condition], events: Iterable[Event], totals: bool
) -> str:
    """Its line, and under it whatever the GM must not forget."""
    ended = (event for event in events if isinstance(event, ModifierEnded))
    lines = [*sentences(ended), *(modifiers(members) if totals else [])]
    if more := lines[_MOST_UNDER:]:
        lines[_MOST_UNDER:] = [small(say("and {count} more", count=len(more)))]
    return "\n".join([line(members, held), *lines, GAP])


def _part(conduct: Conduct, titles: Counter[Words]) -> Words:
    doing = _doing(titles.total())[conduct]
    if conduct == "holds" or len(titles) > _MOST_STATES:
        return doing
    each = [Verbatim("{} {}", count, title) if len(titles) > 1 else title for title, count in titles.items()]
    return Verbatim("{} ({})", doing, joined(", ", each))


def together(events: Iterable[Event]) -> list[tuple[Event, bool]]:
    """What several of one mob did alike becomes one event. Each comes with whether its dice still fit."""
    alike: dict[object, list[Event]] = {}
    for place, event in enumerate(events):
        mob = event.character.npc if event.character else ""
        alike.setdefault(tell(event.but(character=Ref(0, mob, mob))).sentence if mob else place, []).append(
            event
        )
    return [_as_one(group) for group in alike.values()]


def _as_one(events: list[Event]) -> tuple[Event, bool]:
    first, members = events[0], {event.character for event in events}
    if len(members) == 1 or not first.character:
        return events[-1], True
    each = Plural("Each of {count} {name}", "Each of {count} {name}", len(members), name=first.character.npc)
    return first.but(character=Ref(0, each, first.character.npc)), False


def told(facts: Iterable[Fact]) -> list[str]:
    """Return a line for each fact, and one for whatever several of a mob did alike."""
    of_event = {id(fact.event): fact for fact in facts}
    return [
        event_lines.told(of_event[id(event)]) if own else event_lines.sentence(event, with_dice=False)
        for event, own in together(fact.event for fact in of_event.values())
    ]


def sentences(events: Iterable[Event], *, with_dice: bool = True) -> list[str]:
    return [event_lines.sentence(event, with_dice=with_dice and own) for event, own in together(events)]
