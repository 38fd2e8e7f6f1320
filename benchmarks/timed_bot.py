"""fearbot with a clock at the start of each stage of a change. It prints the medians as it stops."""

import inspect
import time
from collections import defaultdict
from itertools import pairwise
from statistics import median

import aiohttp
from discord.gateway import DiscordWebSocket

from bot import cli
from bot.service.core.change_context import ChangeContext
from bot.service.core.rules_service import RulesService
from bot.storage import database
from bot.ui.sending import delivery

STAGES = {
    "reading the interaction": (DiscordWebSocket, "received_message"),
    "lock, load and rules": (RulesService, "change"),
    "writing rows": (RulesService, "store"),
    "commit": (database, "_commit"),
    "veiling and drawing": (ChangeContext, "outcome"),
    "embed, View and request": (delivery, "pages_of"),
    "sent": (aiohttp.ClientRequest, "send"),
}
began: dict[str, float] = {}
about: list[str] = []
spans: dict[str, list[list[float]]] = defaultdict(list)


def clock(stage: str, owner: object, name: str) -> None:
    function = inspect.getattr_static(owner, name)

    def clocked(*arguments, **named):
        if name == "received_message":
            began.clear()
        elif name == "store":
            about[:] = arguments[1].caller.action, arguments[1].state.settings.rules
        began[stage] = time.perf_counter()
        if stage == "sent" and list(began) == list(STAGES):
            spans[", ".join(about)].append([end - start for start, end in pairwise(began.values())])
            began.clear()
        return function(*arguments, **named)

    setattr(owner, name, clocked)


for stage, where in STAGES.items():
    clock(stage, *where)
cli.main()
for what, each in spans.items():
    medians = zip(STAGES, map(median, zip(*each, strict=True)), strict=False)
    print(f"Stages of {what}:", "; ".join(f"{stage} {seconds * 1000:.2f} ms" for stage, seconds in medians))
