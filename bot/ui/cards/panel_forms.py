"""The forms that the panel opens, so that nobody needs to remember a command."""

from dataclasses import replace
from enum import IntEnum

from bot.rules.base import limits
from bot.rules.interface import Exposures, Question, Ratings, RuleSet, Track
from bot.ui.controls import Field, Form, Press
from bot.ui.text import bare, label
from bot.words import Words


class PanelForm(IntEnum):
    """The numbers stand in buttons' ids, so they never change."""

    SOURCE, TEST, MODIFIER, NPCS, CHARACTER, SHEET, POINTS = range(7)


TITLES = {
    PanelForm.SOURCE: Words("New source…"),
    PanelForm.TEST: Words("Test a skill…"),
    PanelForm.MODIFIER: Words("Give a modifier…"),
    PanelForm.NPCS: Words("Add NPCs…"),
    PanelForm.CHARACTER: Words("Add a character…"),
    PanelForm.SHEET: Words("Change the sheet…"),
    PanelForm.POINTS: Words("Give points…"),
}


def form(press: Press, rules: RuleSet, gm: bool) -> Form:
    """Return one of the panel's forms. Only a GM, or a player with several characters, is asked for whom."""
    kind, character = PanelForm(press.numbers[0]), press.numbers[1]
    who = Field("who", label("For whom"), label("Names between commas; if blank, the party"), 400, False)
    own = [] if character else [who if gm else replace(who, hint=label("Names between commas"))]
    name = Field("name", label("Name"), "", limits.NAME)
    score = Field("score", bare(Question.for_score(rules.stat).label), "42", 4)
    modifier = Field("modifier", label("Modifier"), label("Such as +10 or -20"), 5, False)
    skills = Field("skills", label("Skills"), label("Totals, such as Athletics 45, Dodge 40"), 1000, False)
    secret = (label("Yes, keep it from the players"), "yes"), (label("No"), "no")
    hidden = Field("hidden", label("Hidden"), "", 3, False, secret)
    reason = Field("reason", label("Reason"), "", limits.NOTE, False)
    match kind:
        case PanelForm.SOURCE:
            fields = [
                Field("source", label("What frightens them"), label("Such as dragon"), limits.NAME),
                who,
            ]
            if Ratings.is_in(rules):
                asked = Ratings.of(rules).question
                fields.append(Field("rating", bare(asked.label), label("If blank, the bestiary's"), 4, False))
            fields += [modifier, hidden]
        case PanelForm.TEST:
            stat = Field("stat", label("Skill or characteristic"), label("Such as Perception"), limits.NAME)
            versus = Field(
                "versus", label("Opposed by"), label("A number, or a name and any skill"), 150, False
            )
            fields = [stat, *own, modifier, versus, *[hidden] * gm]
        case PanelForm.MODIFIER:
            rounds = Field("rounds", label("Rounds"), label("If blank, until the scene ends"), 3, False)
            fields = [replace(modifier, required=True), who, rounds, reason]
        case PanelForm.NPCS:
            fields = [name, Field("count", label("How many"), "1", 3, False), score, skills]
        case PanelForm.CHARACTER:
            fields = [name, score, skills]
        case PanelForm.SHEET:
            fields = [
                *own,
                Field("profile", label("Scores"), label("Such as WP 41, WS 35"), 1000, False),
                skills,
            ]
        case PanelForm.POINTS:
            points = Field("points", bare(Track.of(rules).points_title), "1", 10)
            fields = [replace(who, required=True, hint=label("Names between commas")), points]
            fields += [reason] * (not Exposures.is_in(rules))
    return Form(bare(TITLES[kind]).rstrip("…"), press, fields)
