"""The welcome card, which is updated as a new group chooses its rules and joins."""

from dataclasses import replace

import discord

from bot.languages import codes
from bot.rules.base import limits
from bot.rules.interface import Guide, RuleSet
from bot.rules.interface.registry import RULE_SETS, rules_of
from bot.rules.model import Character
from bot.rules.text.score_names import full_name
from bot.service.characters.party import claimable
from bot.service.fight.held_test import WelcomeView
from bot.service.fight.request import Welcome
from bot.ui.card import Card
from bot.ui.cards import claiming
from bot.ui.controls import Button, Field, Form, Press, Verb, button, move_number
from bot.ui.language import own_name
from bot.ui.text import bare, bold, dotted, label, said, say
from bot.words import Plural, Term, Verbatim, all_of

_LISTED = 12  # characters, so that the card stays one message
_JOINING, _STARTING = 3, 4  # rows of buttons, below the editions'. What can vanish stands last in its row.


def card(welcome: WelcomeView) -> Card:
    card = Card(say("Welcome to fearbot"), [_opening(welcome)], footer=label("/help has the rest."))
    card.version, card.offer = welcome.version, welcome.offer if welcome.held else 0
    _add_rules(card, welcome)
    _add_party(card, welcome)
    _add_start(card, welcome)
    if welcome.gms:
        card.mentions.insert(
            0, said(Plural("GM: {users}", "GMs: {users}", len(welcome.gms), users=claiming.gms(welcome.gms)))
        )
    return card


def posted(welcome: Welcome) -> list[Card]:
    """Return the welcome card, after a private reply if the typed command must stay secret."""
    public = card(WelcomeView.of(welcome).but(version=0))
    if welcome.announced:
        return [public]
    kept = say("The welcome card does not name what is coming. **Start the test** on it brings that in.")
    return [Card(lines=[kept], private=True), public]


def join_form(press: Press, rules: RuleSet) -> Form:
    fields = [Field("name", label("Your character's name"), label("Hans"), limits.NAME)]
    for question in Guide.of(rules).questions():
        choices = tuple((bare(Term(choice)), choice) for choice in question.choices)
        # Release 1's form called the one score that it asked for `score`.
        id = "score" if question.key == rules.stat else question.key
        fields.append(Field(id, bare(question.label), bare(question.hint), 4, question.required, choices))
    return Form(label("Add a character"), press, fields)


def language_form(press: Press) -> Form:
    choices = tuple((own_name(code), code) for code in codes())
    return Form(label("Language"), press, [Field("language", label("Language"), "", 0, True, choices)])


def file_form(press: Press) -> Form:
    hint = label("A table (CSV, XLSX, ODS or Markdown), or Foundry actors")
    return Form(
        label("Import a party"), press, [Field("file", label("The party's file"), hint, 0, takes_file=True)]
    )


def _is_setting_up(welcome: WelcomeView) -> bool:
    return welcome.waiting and (welcome.trying or not welcome.state.here.id)


def _opening(welcome: WelcomeView) -> str:
    if not (_can_start(welcome) or welcome.trying):
        return say("The table is set. From here on, `/fear` starts a test.")
    if not welcome.announced:
        return say("Something is coming. Get ready, and the bot rolls everyone's test against fear.")
    return say(
        "Coming up: **{source}**. Get ready, and the bot rolls everyone's test against fear.",
        source=Term(welcome.announced),
    )


def _add_rules(card: Card, welcome: WelcomeView) -> None:
    state = welcome.state
    playing = say("Playing: **{rules}**", rules=Guide.of(rules_of(state)).edition)
    if not _is_setting_up(welcome):
        card.add(say("The rules"), [playing])
        return
    warning = [say("Picking other rules takes back the test that was tried alone.")] if welcome.trying else []
    card.add(say("1. Pick the rules"), [playing, *warning])
    for place, (key, rule_set) in enumerate(RULE_SETS.items()):
        press = Press(Verb.EDITION, welcome.campaign, (welcome.offer, move_number(key)))
        choice = Button(bare(Guide.of(rule_set(state)).edition), press, row=place // 5)
        if key == state.settings.rules:
            choice = replace(
                choice, label=f"✓ {choice.label}", style=discord.ButtonStyle.success, disabled=True
            )
        card.buttons.append(choice)
    spoken = button(f"🌐 {own_name(state.settings.language)}", Verb.LANGUAGE, welcome.campaign, welcome.offer)
    card.buttons.append(replace(spoken, row=len(RULE_SETS) // 5))


def _add_party(card: Card, welcome: WelcomeView) -> None:
    state, at = welcome.state, (welcome.campaign, welcome.offer)
    rules, party = rules_of(state), [character for character in state.party if not character.npc]
    lines = [_joined(rules, character) for character in party[:_LISTED]]
    if party[_LISTED:]:
        lines.append(say("{count} more are in `/character list`.", count=len(party) - _LISTED))
    if state.settings.joining == "open":
        card.buttons.append(replace(button(label("Join"), Verb.SIT_DOWN, *at, 0, 0, main=True), row=_JOINING))
        lines.append(
            say("Not listed? Press **Join**.") if lines else say("Nobody yet. Each player presses **Join**.")
        )
    else:
        lines.append(say("The GM adds the characters, with `/character add`."))
    if claimable(state):
        card.buttons.append(replace(button(label("That's me"), Verb.WELCOME_CLAIM, *at), row=_JOINING))
        lines.append(say("Listed, with no player? Press **That's me**."))
    if welcome.held and state.settings.joining == "open" and any(character.owner for character in party):
        card.buttons.append(replace(button(label("Leave"), Verb.LEAVE, *at), row=_JOINING))
        lines.append(say("A slip? **Join** again to correct it, or **Leave**."))
    card.add(say("2. Join") if _is_setting_up(welcome) else say("The party"), lines)
    card.mentions = claiming.players(party[:_LISTED])


def _joined(rules: RuleSet, character: Character) -> str:
    asked = [
        question for question in Guide.of(rules).questions() if question.required and not question.choices
    ]
    scores = [
        said(Verbatim("{} {}", full_name(question.key), character.profile[question.key]))
        for question in asked
        if question.key in character.profile
    ]
    line = dotted(bold(character.name), *scores, claiming.vacancy(character))
    lacking = [full_name(q.key) for q in asked if q.key not in character.profile]
    if lacking and character.owner and rules.settings.joining == "open":
        return (
            line
            + "\n"
            + say("No {scores} yet: press **Join** and give the same name.", scores=all_of(lacking))
        )
    return line


def _can_start(welcome: WelcomeView) -> bool:
    party = welcome.state.party
    return welcome.waiting and not (party and all(c.encounters or c.waiting or c.out for c in party))


def _add_start(card: Card, welcome: WelcomeView) -> None:
    state, at, lines, buttons = welcome.state, (welcome.campaign, welcome.offer), [], []
    spring = (
        label("Start the test: {source}", source=Term(welcome.announced))
        if welcome.announced
        else label("Start the test")
    )
    if welcome.open:
        lines.append(say("Running the game? Press **I'm the GM**. Until then, everyone has a GM's powers."))
    if _can_start(welcome):
        lines.append(say("Once everyone has joined, the GM starts the test."))
        if state.party:
            buttons.append(replace(button(spring, Verb.SPRING, *at), style=discord.ButtonStyle.danger))
        elif welcome.open and state.settings.joining == "open":
            lines.append(say("Just looking? **Try it alone** gives you a result at once."))
            buttons.append(button(label("Try it alone"), Verb.SIT_DOWN, *at, 0, 1))
    # Step down comes first, so that a second tap on I'm the GM does not land on it.
    if welcome.claimed and welcome.gms:
        buttons.append(button(label("Step down as GM"), Verb.STEP_DOWN, *at))
    if _is_setting_up(welcome):
        buttons.append(button(label("Import a party"), Verb.PARTY_FILE, *at))
    if welcome.open:
        buttons.append(button(label("I'm the GM"), Verb.BE_GM, *at))
    card.add(say("3. Begin") if _is_setting_up(welcome) else say("The GM"), lines)
    card.buttons += [replace(one, row=_STARTING) for one in buttons]
