"""Switch a request to its campaign's language."""

from functools import partial

from bot import languages
from bot.rules.interface import HouseChart, Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign
from bot.rules.model.bestiary import built_in_names


def switch_to(state: Campaign) -> None:
    languages.switch_to(state.settings.language, partial(_users_own, state))


def _users_own(state: Campaign) -> set[str]:
    """Names that people gave, and that stay as typed even where we have a term spelt the same."""
    rules = rules_of(state)
    creatures = {*state.creatures, *(shown.creature.name for shown in state.shown.values())}
    creatures.update(secret.creature for secret in state.secrets.values())
    disorders = {
        name for character in state.characters.values() for name in Track.of(rules).afflictions(character)
    }
    chart = state.house_chart.wording if state.house_chart and HouseChart.is_in(rules) else ()
    ours = {*built_in_names(), *Track.of(rules).listed}
    if creatures or disorders:
        ours.update(condition.name for condition in rules.conditions())  # a creature may be called Terror
    return (creatures | disorders).difference(ours).union(chart)
