"""What every request goes through: queues, permissions, the transaction, and what players may see."""

from bot.service.core.caller import Caller
from bot.service.core.caller_context import CallerContext, Who
from bot.service.core.change_context import ChangeContext, Outcome, Report
from bot.service.core.completions import Completions
from bot.service.core.public_view import Board
from bot.service.core.rules_service import Change, RulesService
