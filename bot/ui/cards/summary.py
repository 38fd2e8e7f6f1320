"""The record of a whole scene: how long it took, and what it did to each character."""

from collections.abc import Sequence

from bot.rules.interface import RuleSet
from bot.rules.interface.registry import rules_of
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact
from bot.service.core import Report
from bot.ui.card import Card
from bot.ui.cards import records
from bot.ui.cards.parts import condition_lines, event_lines, fight_buttons, mobs, stances
from bot.ui.controls import Surface
from bot.ui.text import GAP, Rendered, bold, dotted, plain, said, say, small
from bot.words import Plural, Term, Verbatim

_MOST_LASTING = 6  # lines for one character
_MOST_SINCE = 16  # lines about the scene's end, and what was pressed afterwards


def card(report: Report, scene: int | None = None) -> Card:
    """Return the summary of a scene that has ended; by default, of the latest."""
    story, state = report.story, report.state
    ends = [(n, f) for n, f in enumerate(story) if isinstance(f.event, kinds.SceneEnded)]
    place, ending = [(n, f) for n, f in ends if scene in (None, getattr(f.event, "scene", None))][-1]
    end = ending.event
    assert isinstance(end, kinds.SceneEnded)
    during, since = story[:place], [fact for fact in story[place + 1 :] if ending.entry in fact.records]
    card = Card(say("The scene ends"), footer=records.footer(report, 0))
    if met := list(dict.fromkeys(Term(fact.event.source.name) for fact in during if fact.event.source)):
        took = Plural(
            "{count} round against {sources}.",
            "{count} rounds against {sources}.",
            end.round,
            sources=event_lines.few(met),
        )
        card.lines += [said(took), GAP]
    elif end.round:
        card.lines += [said(Plural("It took {count} round.", "It took {count} rounds.", end.round)), GAP]
    rules, theirs = rules_of(state), condition_lines.by_character([*during, *since])
    playing = {character.id for character in state.playing if not character.ledger_closed}
    for id, facts in sorted(theirs.items()):
        own = [fact for fact in facts if fact.entry < ending.entry]
        if id in playing or any(fact.gains or fact.event.lasts for fact in own):
            card.lines.append(_harm(rules, own, [f for f in facts if f.entry <= ending.entry] or facts))
    if after := _since(since):
        card.lines += [GAP, *after] if card.lines and not card.lines[-1].endswith(GAP) else after
    card.remark(map(said, report.remarks))
    card.scene_key = end.scene if end.split else 0
    if not state.here.id:
        party = [character for character in state.party if character.id in theirs or not end.split]
        fight_buttons.add_spending(card, report.campaign, state, [c for c in party if c.id in theirs])
        fight_buttons.add_insanity_offers(card, report.campaign, state, party)
    fight_buttons.add_panel(card, report.campaign)
    if report.undone or any(fact.entry == report.next_undo for fact in (ending, *since)):
        fight_buttons.add_undo(card, report)
    if any(isinstance(fact.event, kinds.Awaited) for fact in since):
        fight_buttons.add_roll_buttons(card, report.campaign, state)
    if not end.scene:
        return card
    return card.living(Surface(end.scene, 0, ending.entry), report.entry).showing(
        [ending, *since], state.characters
    )


def _harm(rules: RuleSet, facts: Sequence[Fact], to_the_end: Sequence[Fact]) -> str:
    """Return a character's gains, then each loss, test and affliction, and then where that left them."""
    character = stances.as_left(to_the_end)
    facts = [fact for fact in facts if not isinstance(fact.event, kinds.Added)]  # they came with those points
    lasting = [f for f in facts if f.event.lasts or min(f.gains.values(), default=0) < 0][-_MOST_LASTING:]
    others = [fact for fact in facts if fact not in lasting and fact.gains]
    totals = {
        key: total for fact in facts if fact.after and fact.gains for key, total in fact.after.totals.items()
    }
    left = [said(state.line or state.title) for state in rules.states(character.between_scenes())]
    if lasting or len(totals) != 1:
        gained = condition_lines.gains_and_losses(others)
    else:
        ((key, total),) = totals.items()
        gained, totals = event_lines.change(key, sum(fact.gains.get(key, 0) for fact in others), total), {}
    harm = dotted(gained if others else "", *left) or ("" if lasting else say("no lasting harm"))
    name = character.name
    lines = [said(Verbatim("**{}**: {}", name, Rendered(harm))) if harm else bold(name)]
    for fact in lasting:
        lines.append(event_lines.sentence(fact.event, with_dice=False).replace(bold(name), plain(name), 1))
    lines += [event_lines.points_held(key, *total) for key, total in totals.items()]
    return "\n".join([*lines, *[GAP] * (len(lines) > 1)])


def _since(facts: Sequence[Fact]) -> list[str]:
    told = [fact for fact in facts if fact.character or isinstance(fact.event, kinds.NpcsLeft)]
    dropped = [fact for fact in told if isinstance(fact.event, kinds.RollDropped)]
    lines = [*map(small, mobs.told(dropped)), *mobs.told(fact for fact in told if fact not in dropped)]
    if earlier := lines[:-_MOST_SINCE]:
        lines[: len(earlier)] = [event_lines.in_history(len(earlier))]
    return lines
