"""A character's states, as a player needs to read them."""

from functools import lru_cache

from bot.rules.fourth_edition import broken
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology import states as psychology_states
from bot.rules.fourth_edition.state import Closing, Fear, SceneState, fears, is_immune
from bot.rules.interface import Condition
from bot.rules.model import Character, traits
from bot.words import NOTHING, Term, Words, joined, signed

UNAFRAID = Condition("Unafraid", 0, orders=Words("Acts as usual."), by_hand=False)
IMMUNE = Condition("Immune", 0, heading=Term("Immune"))
FATIGUED = Condition("Fatigued", 0.25, lasting=True, brief=Words("act as usual; it lasts until rested"))
AFRAID = Condition(
    "Afraid",
    0.5,
    by_hand=False,
    brief=Words("a Cool test to move closer, and −1 SL against it, until Cool tests gather these SL"),
    heading=Words("Afraid"),  # not the term, which names a row of the chart
    orders=Words("Needs a Cool test to move closer. −1 Success Level (SL) against it."),
    small_print=Words(
        "Fear costs 1 Success Level (SL) on tests against its source. "
        "Each round, a Cool test adds its SL towards shaking it off."
    ),
)
BROKEN = Condition("Broken", 0.85, brief=Words("run and hide, until Cool tests remove it"), conduct="runs")
_AFTER_APPROACH = {
    "untried": AFRAID.orders,
    "passed": Words("May move closer this round. −1 Success Level (SL) against it."),
    "failed": Words("Cannot move closer this round. −1 Success Level (SL) against it."),
}
_TRIED = {"passed": Words("may move closer this round"), "failed": Words("cannot move closer this round")}
_WHILE_BROKEN = Words("Cannot move closer while Broken. −1 Success Level (SL) against it.")


def states(character: Character) -> list[Condition]:
    """Return the character's states, worst first."""
    if not character.own and not character.encounters:
        return []
    (stacks, fatigued), nerve = broken.stacks(character), character.of(SceneState)
    penalty = signed(-broken.penalty(character))
    found = (
        [BROKEN.but(line=_broken(nerve, penalty), detail=_broken_in_brief(character, penalty))]
        if stacks
        else []
    )
    if not is_immune(character):
        for met in fears(character):
            found.append(_afraid(met.source, met.of(Fear), met.of(Closing), stacks > 0, not found))
    if nerve.frenzied or grudges.stirred(character):
        others = psychology_states.states(character, must_run=stacks > 0)
        found += [_as_a_line(state) if found or place else state for place, state in enumerate(others)]
    if fatigued and stacks:
        line = Words("{stacks} Fatigued: counted in that penalty.", stacks=fatigued)
        found.append(FATIGUED.but(line=line, aside=Words("{stacks} Fatigued", stacks=fatigued)))
    elif fatigued:
        line = Words(
            "{stacks} Fatigued: {penalty} on all tests, until rested.", stacks=fatigued, penalty=penalty
        )
        short = Words("{stacks} Fatigued, {penalty} on all tests", stacks=fatigued, penalty=penalty)
        found.append(FATIGUED.but(line=line, detail=short, aside=short))
    if nerve.immune_until:
        line = Words("Immune to Fear and Terror until the end of round {round}.", round=nerve.immune_until)
        waits = Words("The Fear comes back after that.") if fears(character) else ""
        short = Words("no Fear or Terror until the end of round {round}", round=nerve.immune_until)
        found.append(IMMUNE.but(line=joined(" ", [line, waits]), detail=short, aside=short))
    return found


def _as_a_line(state: Condition) -> Condition:
    """Return a state that is not the worst, of which cards show only the line."""
    line = joined(": ", [state.title, state.orders])
    return state.but(
        orders=NOTHING, line=line, aside=joined(": ", [state.title, state.brief or state.orders])
    )


def _broken(nerve: SceneState, penalty: Words) -> Words:
    if nerve.engaged:
        outlook = Words("Engaged, so no test to recover.")
    elif nerve.hiding:
        outlook = Words("In hiding: loses 1 as the round ends, then tests Cool to recover.")
    else:
        outlook = Words("Tests Cool to recover as each round ends.")
    if nerve.recovery and not nerve.engaged:
        outlook = joined(
            " ", [outlook, Words("That test is at {modifier}.", modifier=signed(nerve.recovery))]
        )
    orders = Words(
        "{stacks} Broken: run and hide, {penalty} on other tests.", stacks=nerve.broken, penalty=penalty
    )
    return joined(" ", [orders, outlook])


def _broken_in_brief(character: Character, penalty: Words) -> Words:
    nerve, stout = character.of(SceneState), traits.level(character.traits, "stout-hearted")
    stacks = Words("{stacks} Broken, {penalty} on tests", stacks=nerve.broken, penalty=penalty)
    if nerve.engaged:
        return joined(" · ", [stacks, Words("Engaged, so cannot recover")])
    difficulty = Words("recovers at {modifier}", modifier=signed(nerve.recovery)) if nerve.recovery else ""
    twice = Words("stout-hearted, so tests twice") if stout else ""
    return joined(" · ", [stacks, Words("in hiding") if nerve.hiding else "", difficulty, twice])


@lru_cache(maxsize=1024)  # a crowd has thousands, and most are alike
def _afraid(source: int | None, fear: Fear, closing: Closing, is_broken: bool, is_worst: bool) -> Condition:
    orders = _WHILE_BROKEN if is_broken else _AFTER_APPROACH[closing.approach]
    tried = "" if is_broken else _TRIED.get(closing.approach, "")
    gathered = Words("{total} of {rating} SL", total=fear.total, rating=fear.rating)
    detail = joined(" · ", [gathered if fear.rating else "", tried])
    aside = Words("also Afraid, {total} of {rating} SL", total=fear.total, rating=fear.rating)
    aside = joined(" · ", [aside if fear.rating else Words("also Afraid"), tried])
    state = AFRAID.but(sources=(source,) if source else (), detail=detail, aside=aside)
    if is_worst:
        return state.but(orders=orders, line=_progress(fear))
    # Cards show only the line of a state that is not the worst.
    return state.but(orders=NOTHING, line=joined(". ", [_progress(fear), orders]))


def _progress(fear: Fear) -> Words:
    if not fear.rating:  # its source is hidden
        return Words("Tests Cool each round to shake off the Fear")
    return Words(
        "Fear {rating}: {total} of {rating} SL to shake it off",
        rating=fear.rating,
        total=fear.total,
    )
