"""Cards and forms that ask for one more decision."""

from dataclasses import replace

from bot import languages
from bot.rules.base import limits
from bot.rules.engine.follow_ups import FollowUp
from bot.rules.interface import Question, Ratings
from bot.rules.model import Character, PendingTest
from bot.service.admin.namesakes import Namesake
from bot.service.characters.sanity import Naming
from bot.service.core import Board, Outcome
from bot.service.fight.request import Offer, Standing
from bot.ui.audiences import cards_for
from bot.ui.card import Answer, Card
from bot.ui.cards import party, results, welcome
from bot.ui.controls import Button, Field, Form, Press, Verb, button
from bot.ui.text import bare, label, said, say
from bot.words import Plural, Term, Words, joined

_MOST_CHOICES = 20
_MOST_SHEETS = 5


def faced(result: Outcome | Offer) -> Answer:
    if isinstance(result, Outcome):
        return _tested(result)
    if result.welcome:
        return welcome.posted(result.welcome)
    if result.standing:
        return _standing(result, result.standing)
    request, at = result.request, (result.campaign, result.id)
    source = str(request.source)
    choices = {
        "another": button(
            label("Another {source}", source=_in_a_sentence(source)),
            Verb.ANOTHER,
            *at,
            main="roll" not in result.choices,
        ),
        "join": button(label("Add my character"), Verb.JOIN, *at, int(result.stat == "WP"), main=True),
        "claim": button(label("That's me"), Verb.FACE_AS, *at),
        "party": button(label("Test the party"), Verb.TEST_PARTY, *at),
        "rate": button(label("Rate and save it"), Verb.RATE, *at),
        "expose": button(label("Test for Corruption"), Verb.EXPOSE, *at, main=True),
        "as-typed": button(label("Test it as typed"), Verb.AS_TYPED, *at),
        "roll": button(label("Roll"), Verb.ROLL, result.campaign, *result.waiting, main=True),
        "enter-roll": button(
            label("Enter my d100"), Verb.ENTER_ROLL, result.campaign, result.waiting[0], main=True
        ),
    }
    buttons = [
        button(bare(Term(guess)), Verb.GUESS, *at, place, main=True)
        for place, guess in enumerate(request.guesses)
    ]
    return Card(
        lines=[said(result.words)], buttons=buttons + [choices[c] for c in result.choices], private=True
    )


def _standing(offer: Offer, standing: Standing) -> list[Card]:
    state, theirs = standing.state, standing.characters[:_MOST_SHEETS]
    sheets = [party.status(Board(offer.campaign, "", state, state.characters[id])) for id in theirs]
    sheets[0].lines.insert(0, said(offer.words))
    return [replace(sheet, private=True) for sheet in sheets]


def _tested(outcome: Outcome) -> list[Card]:
    cards = cards_for(outcome, results.fear)
    if outcome.offers_split:
        words = say(
            "The fight began in another channel, and these characters have had no part in it. "
            "Give them a scene of their own here, with its own rounds and board?"
        )
        split = button(
            label("Split the scene"), Verb.SPLIT, outcome.public.campaign, outcome.public.entry, main=True
        )
        cards.append(Card(lines=[words], buttons=[split], private=True))
    if outcome.gm_only:
        cards[0].footer = label("One-off: nothing is stored, and the players see nothing.")
        return cards[:1]
    if outcome.for_gm and not (outcome.for_gm.entry or outcome.quiet):
        cards[0].footer = label(
            "One-off, by your own bestiary. The players' card uses the creature as they know it."
        )
    return cards


def afflicted(result: Outcome | Naming) -> Answer:
    if isinstance(result, Outcome):
        return cards_for(result, results.afflicted)
    *known, typed = result.names
    buttons = [
        button(name, Verb.NAME_DISORDER, result.campaign, result.id, place, main=place < len(known))
        for place, name in enumerate(
            [*(bare(Term(name)) for name in known), label("Keep “{name}”", name=typed)]
        )
    ]
    return Card(
        lines=[say("Which disorder did you mean by “{name}”?", name=typed)], buttons=buttons, private=True
    )


def listed(result: Outcome | Namesake) -> list[Card]:
    if isinstance(result, Outcome):
        return [replace(card, private=True) for card in cards_for(result, results.noted(Words("Bestiary")))]
    known, at = Term(result.listed), (result.campaign, result.id)
    question = say(
        "{known} is in the bestiary already. Is “{name}” that creature, or a new one?",
        known=known,
        name=result.listing.name,
    )
    buttons = [
        button(label("Change {name}", name=known), Verb.NAME_CREATURE, *at, 1, main=True),
        button(label("Add a new creature"), Verb.NAME_CREATURE, *at, 0),
    ]
    return [Card(lines=[question], buttons=buttons, private=True)]


def newcomer_form(press: Press, stat: str) -> Form:
    score = Field("score", {"CL": label("Cool (CL)"), "WP": label("Will Power (WP)")}[stat], "42", 4)
    return Form(
        label("Add a character"), press, [Field("name", label("Name"), label("Hans"), limits.NAME), score]
    )


def rating_form(press: Press, asked: Question = Ratings.question) -> Form:
    return Form(label("Rate it"), press, [Field("rating", bare(asked.label), bare(asked.hint), 4)])


def affliction_form(press: Press, title: Words) -> Form:
    return Form(bare(title), press, [Field("name", label("Name"), label("From your book"), limits.NAME)])


def rolls_form(press: Press, waiting: list[tuple[Character, PendingTest, str]]) -> Form:
    """Return a form for up to five waiting rolls, which is Discord's limit."""
    fields = [
        Field(
            str(trial.id),
            bare(joined(": ", [character.name, source])),
            label("What you rolled, from 1 to 100; 00 is 100"),
            3,
            len(waiting) == 1,
        )
        for character, trial, source in waiting[:5]
    ]
    return Form(label("Your d100"), press, fields)


def which(question: str, choices: list[tuple[str, Press]], everyone: Press | None = None) -> Card:
    card = Card(lines=[question], private=True)
    card.buttons = [Button(name, press) for name, press in choices[:_MOST_CHOICES]]
    if everyone:
        card.buttons.append(Button(label("All of them"), everyone))
    if len(choices) > _MOST_CHOICES:
        card.lines.append(say("For anyone else, type the command, and name them in its `who` option."))
    return card


def targets(press: Press, follow_up: FollowUp, left: int, ids: dict[str, int]) -> Card:
    """Return the question of whom a follow-up is for. A mob takes as many places as it can."""
    question = joined(
        " ", [Plural("Pick {count}.", "Pick up to {count}, one at a time.", left), follow_up.effect]
    )
    each = [(name, replace(press, numbers=(*press.numbers[:2], id))) for name, id in ids.items()]
    return Card(lines=[said(question)], buttons=[Button(*one) for one in each[:25]], private=True)


def _in_a_sentence(creature: str) -> str:
    """Return a creature's name for use mid-sentence. Only English puts it in lower case."""
    return bare(Term(creature)) if languages.current().entries else creature.lower()
