"""Where each old name went. Every row points at today's name, never at another row."""

# Old module: the module that it became, or that has most of its names. Both paths give the same object.
MODULES: dict[str, str] = {
    "bot.rules.bestiary": "bot.rules.common.bestiary",
    "bot.rules.campaign": "bot.rules.common.campaign",
    "bot.rules.character": "bot.rules.released.character",
    "bot.rules.chart_file": "bot.rules.chart.file",
    "bot.rules.chart_rules": "bot.rules.chart.rules",
    "bot.rules.dice": "bot.rules.common.dice",
    "bot.rules.events": "bot.rules.released.events",
    "bot.rules.fate": "bot.rules.common.fate",
    "bot.rules.insanity": "bot.rules.common.insanity",
    "bot.rules.limits": "bot.rules.common.limits",
    "bot.rules.names": "bot.rules.common.names",
    "bot.rules.odds": "bot.rules.common.odds",
    "bot.rules.play": "bot.rules.common.play",
    "bot.rules.profile": "bot.rules.common.profile",
    "bot.rules.registry": "bot.rules.common.registry",
    "bot.rules.rule_set": "bot.rules.released.rule_set",
    "bot.rules.sheet": "bot.rules.common.sheet",
    "bot.rules.value": "bot.rules.common.value",
    "bot.service.archive": "bot.service.records.archive",
    "bot.service.caller": "bot.service.road.caller",
    "bot.service.campaigns": "bot.service.admin.campaigns",
    "bot.service.core": "bot.service.road.core",
    "bot.service.fear": "bot.service.fight.fear",
    "bot.service.history": "bot.service.records.history",
    "bot.service.house": "bot.service.admin.house",
    "bot.service.lanes": "bot.service.road.lanes",
    "bot.service.lookups": "bot.service.records.lookups",
    "bot.service.party": "bot.service.characters.party",
    "bot.service.retention": "bot.service.records.retention",
    "bot.service.rolls": "bot.service.fight.rolls",
    "bot.service.sanity": "bot.service.characters.sanity",
    "bot.service.scene": "bot.service.fight.scene",
    "bot.service.seat": "bot.service.road.seat",
    "bot.service.secrecy": "bot.service.road.secrecy",
    "bot.service.sources": "bot.service.fight.sources",
    "bot.service.turn": "bot.service.road.turn",
}

# Old module: its names that were renamed or moved elsewhere, each with its "module:name" of today.
NAMES: dict[str, dict[str, str]] = {"bot.ui.living": {"log": "bot.ui.editing:log"}}

# Today's "module:Class": its old members, each with its new name, or the "module:function" that replaces it.
MEMBERS: dict[str, dict[str, str]] = {}
