"""The cards for `/help`, with the commands most useful to the reader first."""

from bot.rules.interface import Guide, HouseChart, RuleSet, Track
from bot.rules.interface.registry import rules_of
from bot.service.records.lookups import HelpAudience
from bot.ui.card import Card
from bot.ui.text import label, said, say
from bot.words import Words, joined


def screen(reader: HelpAudience) -> Card:
    rules = rules_of(reader.board.state)
    card = Card(say("fearbot for the GM") if reader.gm else say("fearbot for players"))
    tonight = _gm_basics(reader, rules) if reader.gm else _player_basics(reader, rules)
    card.add(say("Tonight"), [f"{place}. {said(words)}" for place, words in enumerate(tonight, 1)])
    card.add(
        say("Later"), [f"- {said(words)}" for words in (_gm_extras if reader.gm else _player_extras)(rules)]
    )
    if reader.open:
        card.add(
            say("No GM yet"), [say("Everyone has a GM's powers until somebody types `/campaign claim`.")]
        )
    card.footer = label("Playing: {rules} · /forget-me erases your id", rules=rules.title)
    return card


def _gm_basics(reader: HelpAudience, rules: RuleSet) -> list[Words]:
    state = reader.board.state
    if state.playing:
        start = Words("`/fear dragon` tests the party against a creature.")
    elif state.settings.joining == "open":
        start = Words("`/fear dragon` starts it all: pick the rules, let the players join, and test them.")
    else:
        start = Words("`/character add` each player, and `/fear dragon` tests them all.")
    return [
        start,
        Words("**Next round** or `/round` ends a round, and shows what everyone must do."),
        joined(" ", Guide.of(rules).help) or Words("`/status` shows how everyone stands."),
        Words("**Undo** or `/undo` takes back a slip."),
        Words("**End scene** or `/scene end` closes the fight."),
    ]


def _player_basics(reader: HelpAudience, rules: RuleSet) -> list[Words]:
    settings = reader.board.state.settings
    if reader.character:
        start = Words("`/status` shows what everyone must do now, and **Act…** has all that you can do.")
    elif settings.joining == "gm":
        start = Words("Ask the GM to give you a character.")
    elif any(not character.owner for character in reader.board.state.playing):
        start = Words("`/character list` has **That's me**. If yours is not there, use `/character add`.")
    else:
        start = Words("Press **Join** on the welcome card, or use `/character add`.")
    rolling = {
        "bot": Words("When something frightening appears, the bot rolls for you. Do what its card says."),
        "button": Words("When something frightening appears, press **Roll**. Then do what the card says."),
        "table": Words(
            "When something frightening appears, press **Roll**, or **Enter my d100** for your own dice."
        ),
    }
    return [
        start,
        rolling[settings.rolls],
        joined(" ", Guide.of(rules).player_help) or Words("`/fear dragon` tests your own character."),
        Words("`/test` rolls any skill, with your penalties counted."),
        Words(
            "`/insanity` shows your {points}, and where they came from.", points=Track.of(rules).points_title
        ),
    ]


def _gm_extras(rules: RuleSet) -> list[Words]:
    return [
        Words("**Act…** on the board has all of this without a command."),
        Words("`/status` shows the fight, and `/history` every die."),
        Words("`/test` calls for any skill, and `/scene split` gives a thread a scene of its own."),
        Words("`/terror` for Terror, and `/reroll` for one character's test."),
        Words("`/odds` gives the chances before an encounter."),
        Words("`/character add` or `/character import` for the party."),
        Words("`/insanity` for {points}, and `/fate spend` for Fate.", points=Track.of(rules).points_title),
        Words("`/npc add` for hirelings and mobs."),
        Words("`/modifier add` for blessings, speeches and drink."),
        Words("`/creature add` for your own creatures."),
        *([Words("`/chart import` for your own chart.")] if HouseChart.is_in(rules) else []),
        Words("`/campaign settings` for the edition, and who rolls."),
        Words("`/campaign export` keeps a copy of everything."),
    ]


def _player_extras(_: RuleSet) -> list[Words]:
    return [
        Words("`/character edit` after an advance."),
        Words("`/fate spend` to escape death or maiming."),
        Words("`/roll` for any dice."),
        Words("`/history` shows every die."),
    ]
