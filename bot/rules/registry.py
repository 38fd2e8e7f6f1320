from bot.rules.campaign import Campaign, Rules
from bot.rules.chart_rules import ChartRules
from bot.rules.rule_set import RuleSet
from bot.rules.second_edition import SecondEdition

RULE_SETS: dict[Rules, type[RuleSet]] = {"chart": ChartRules, "2e": SecondEdition}


def rules_of(campaign: Campaign) -> RuleSet:
    return RULE_SETS[campaign.settings.rules](campaign)
