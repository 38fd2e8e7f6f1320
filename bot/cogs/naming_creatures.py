"""The buttons that answer the question of `/creature add`."""

from bot.service.admin import namesakes
from bot.service.core.caller import Caller
from bot.service.core.rules_service import RulesService
from bot.ui.card import Answer
from bot.ui.cards import offers


class NamingCreatures:
    """Part of `Pressed`."""

    service: RulesService
    caller: Caller

    async def name_creature(self, offer: int, listed: int) -> Answer:
        return offers.listed(await self.service.change(self.caller, namesakes.settle, offer, bool(listed)))
