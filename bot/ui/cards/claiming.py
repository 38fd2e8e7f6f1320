"""Show who plays each character, and offer “That's me” for characters without a player."""

from collections.abc import Callable, Iterable

from bot.rules.interface import CreatureRules
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Character
from bot.rules.model import events as kinds
from bot.service.characters.own_character import SecondName
from bot.service.characters.party import Unclaimed, claimable
from bot.service.core import Report
from bot.ui.card import Card
from bot.ui.cards import results
from bot.ui.controls import Field, Form, Press, Verb, button
from bot.ui.sending.paging import batches
from bot.ui.text import bare, label, said, say
from bot.words import Term, Verbatim, Words, all_of, joined

_NAMES = 10  # to a line, so that the longest still fit a message
_CHOICES = 25  # Discord's limit


def players(characters: Iterable[Character]) -> list[str]:
    """Return lines for `Card.mentions` that say who plays each character."""
    played: dict[int, list[Words]] = {}
    for character in characters:
        if character.owner:
            played.setdefault(character.owner, []).append(Verbatim("**{}**", character.name))
    return [
        say("{user} plays {names}", user=Verbatim(f"<@{player}>"), names=joined(", ", some))
        for player, names in played.items()
        for some in batches(names, _NAMES)
    ]


def gms(named: dict[int, bool]) -> Words:
    return Verbatim(" ".join(f"<@{'&' * is_role}{member}>" for member, is_role in named.items()))


def vacancy(character: Character) -> str:
    if character.owner:
        return ""
    if character.retired:
        return say("retired")
    return (
        say("waiting for {player}", player=character.player_name)
        if character.player_name
        else say("no player")
    )


def add_offer(card: Card, campaign: int, state: Campaign) -> None:
    """Add the “That's me” button to the card if any character can be claimed."""
    if claimable(state):
        card.lines.append(say("Is a character without a player yours? Press **That's me**."))
        card.buttons.append(button(label("That's me"), Verb.CLAIM, campaign, 0, main=True))


def noted(title: Words, *, offering: bool = False) -> Callable[[Report], Card]:
    """Return a function that draws a change to characters and mentions their new players."""

    def draw(report: Report) -> Card:
        card = results.noted(title)(report)
        card.mentions = players(
            report.state.characters[event.character.id]
            for event in report.events
            if isinstance(event, kinds.Added | kinds.Edited) and event.character
            if isinstance(event, kinds.Added) or any(change.what == "player" for change in event.changes)
        )
        if offering:
            add_offer(card, report.campaign, report.state)
        return card

    return draw


def namesake(found: Unclaimed) -> Card:
    mine = button(label("That's me"), Verb.CLAIM, found.campaign, found.character, main=True)
    return Card(lines=[said(found.words)], buttons=[mine], private=True)


def claimed(campaign: int, was: Character) -> Card:
    """Return the private card with which a player can take back their claim."""
    words = (
        say(
            "{name} was waiting for {player}. If that is not you, give the character back.",
            name=was.name,
            player=was.player_name,
        )
        if was.player_name
        else say("You play {name} now. If that was a slip, give the character back.", name=was.name)
    )
    back = button(label("Give back {name}", name=was.name), Verb.GIVE_BACK, campaign, was.id)
    return Card(lines=[words], buttons=[back], private=True)


def second_name(asked: SecondName) -> Card:
    own, at = asked.own[: _CHOICES - 1], (asked.campaign, asked.id)
    question = say(
        "You play {names} already. Is {name} a corrected name, or another character?",
        names=all_of(Verbatim("{}", c.name) for c in own),
        name=asked.name,
    )
    buttons = [
        button(label("Rename {name}", name=c.name), Verb.SAME_PLAYER, *at, c.id, main=True) for c in own
    ]
    buttons.append(button(label("Add another character"), Verb.SAME_PLAYER, *at, 0))
    return Card(lines=[question], buttons=buttons, private=True)


def latecomer(campaign: int, state: Campaign, user: int) -> list[Card]:
    """Return a private card with a button for each test that the user's characters have missed, if any."""
    own = [c for c in state.party if c.owner == user and not c.out]
    buttons, creatures = [], CreatureRules.of(rules_of(state))
    for source in state.here.present:
        if any(not (c.has_faced(source.id) or c.waits_for(source.id)) for c in own):
            terror = not source.unseen and creatures.met_as_terror(source, state.party)
            name = joined(": ", [Words("Join the test"), Term(source.name) if state.here.present[1:] else ""])
            buttons.append(button(bare(name), Verb.FACE, campaign, source.id, int(terror), main=True))
    late = say("You are in, and the fight has begun. Press **Join the test**.")
    return [Card(lines=[late], buttons=buttons[-_CHOICES:], private=True)] if buttons else []


def leaving_form(press: Press, own: list[Character]) -> Form:
    choices = tuple((bare(Verbatim("{}", c.name)), str(c.id)) for c in own[:_CHOICES])
    which = Field("character", label("Which character leaves?"), label("Pick one"), 0, True, choices)
    return Form(label("Leave"), press, [which])


def form(press: Press, free: list[Character]) -> Form:
    """Return the form for choosing a character. Buttons would shift as others claimed theirs."""
    choices = tuple((bare(joined(" · ", [c.name, c.player_name])), str(c.id)) for c in free[:_CHOICES])
    hint = label("Not listed? Type /character add with the name") if free[_CHOICES:] else label("Pick one")
    return Form(
        label("That's me"),
        press,
        [Field("character", label("Which character is yours?"), hint, 0, True, choices)],
    )
