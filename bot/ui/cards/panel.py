"""The private panel behind Act…: the whole working, and a button for all that its reader can do now."""

from bot.rules.engine.spending import offers
from bot.rules.interface import Guide, Pool, RuleSet, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Character
from bot.rules.model import events as kinds
from bot.rules.narration.facts import Fact
from bot.service.fight.panel import Panel
from bot.ui.card import Card
from bot.ui.cards import board
from bot.ui.cards.panel_forms import TITLES, PanelForm
from bot.ui.cards.parts import condition_lines, event_lines, fight_buttons
from bot.ui.controls import Surface, Verb, button
from bot.ui.text import GAP, bare, bold, dotted, label, said, say, small
from bot.words import Term

_MOST_MISSED = 12  # lines
_MOST_BUTTONS = 24  # a greyed one may stand where the last press was
_FOR_THE_GM = (Verb.ROLL_THE_REST, Verb.ROLL_DISORDER, Verb.SOURCE_GONE, Verb.TEST_NPCS)


def card(panel: Panel) -> Card:
    report, state = panel.report, panel.report.state
    rules, round = rules_of(state), state.here.round
    when = label("As it stood in round {round}", round=round) if round else label("As it stood when asked")
    card = Card(say("The GM's panel") if panel.gm else say("Your panel"), private=True)
    card.footer = dotted(label("Only you see this"), when)
    if panel.missed:
        card.lines += [say("**Since you last acted**"), *_missed(panel.missed), GAP]
    if state.here.present:
        card.lines.append(board.facing(state) + f"\n{GAP}")
    if round:
        facts = [f for f in board.this_round(report.story) if not isinstance(f.event, kinds.ChangedScene)]
        condition_lines.add_groups(card, state, panel.characters, facts, totals=True)
    if not (round and panel.gm):
        card.lines += [_points(rules, c) for c in panel.characters if not (c.npc or c.retired)]
    if not panel.characters:
        card.lines.append(
            say("There are no characters here yet.") if panel.gm else say("You have no character here.")
        )
    if round:
        card.lines += map(small, _short_words(rules))
    _add_buttons(card, panel)
    return card


def _missed(facts: list[Fact]) -> list[str]:
    lines = [
        dotted(
            say("Round {round}", round=fact.round) if fact.round else "",
            event_lines.told(fact, with_dice=False),
        )
        for fact in facts
    ]
    earlier = lines[:-_MOST_MISSED]
    return [*[event_lines.in_history(len(earlier))] * bool(earlier), *lines[-_MOST_MISSED:]]


def _points(rules: RuleSet, character: Character) -> str:
    pools = (said(pool.line(character)) for pool in Pool.all_in(rules))
    return dotted(bold(character.name), event_lines.total(Track.of(rules), character), *pools)


def _short_words(rules: RuleSet) -> list[str]:
    """Return what the board's short words mean."""
    return [said(words) for words in Guide.of(rules).short_words]


def _add_buttons(card: Card, panel: Panel) -> None:
    """Add the buttons. The results of a fight's moves go on the board."""
    report, state, characters = panel.report, panel.report.state, panel.characters
    campaign, rules = report.campaign, rules_of(state)
    players = [character for character in characters if not (character.npc or character.retired)]
    one = characters[0].id if len(characters) == 1 and not panel.gm else 0
    if any(character.waiting for character in characters):
        fight_buttons.add_roll_buttons(card, campaign, state)
    if panel.gm:
        fight_buttons.add_next_round(card, campaign, state)
    fight_buttons.add_spending(card, campaign, state, characters)
    spends = any(b.press.verb is Verb.SPENDING for b in card.buttons)
    if not (panel.gm or spends) and any(any(offers(rules, character)) for character in players):
        card.buttons.append(button(label("Reroll or spend a point"), Verb.SPENDING, campaign, 0))
    fight_buttons.add_moves(card, report, state.here.present, characters, one, gm=panel.gm)
    fight_buttons.add_insanity_offers(card, campaign, state, characters)
    if panel.gm:
        for source in [source for source in state.here.present if source.id in state.secrets][-2:]:
            card.buttons.append(
                button(label("Reveal {source}", source=Term(source.name)), Verb.REVEAL, campaign, source.id)
            )
        forms: list[PanelForm] = [form for form in PanelForm if form is not PanelForm.SHEET]
    else:
        card.buttons = [b for b in card.buttons if b.press.verb not in _FOR_THE_GM]
        forms = [PanelForm.TEST, PanelForm.SHEET] if characters else [PanelForm.CHARACTER] * panel.may_join
    last = Card(buttons=[button(bare(TITLES[form]), Verb.FILL_IN, campaign, form, one) for form in forms])
    if panel.gm:
        fight_buttons.add_undo(last, report)
        fight_buttons.add_end_scene(last, campaign, state)
    elif players:
        last.buttons.append(button(label("Open my ledger"), Verb.OWN_LEDGER, campaign, 0))
        for character in players[:1] if len(players) == 1 else ():
            fight_buttons.add_fate(last, campaign, character)
    last.buttons.append(button(label("Refresh"), Verb.PANEL, campaign, one))
    first = [b.at(b.row, Surface(state.here.id)) if state.here.id else b for b in card.buttons]
    card.buttons = [*first[: _MOST_BUTTONS - len(last.buttons)], *last.buttons]
