"""Run `/fear` or `/terror`, returning the result or a question that must be answered first."""

import time
from collections.abc import Awaitable, Callable

import msgspec

from bot.errors import Refusal
from bot.rules.interface import CreatureRules
from bot.service.characters import exposure as exposures
from bot.service.core import Caller, ChangeContext, Outcome, RulesService
from bot.service.fight import facing
from bot.service.fight.request import Offer, Request, Undecided, Welcome
from bot.storage import offers
from bot.words import Words


async def face(service: RulesService, caller: Caller, request: Request) -> Outcome | Offer:
    async def as_asked(_: ChangeContext) -> Request:
        return request

    return await _test_or_offer(service, caller, as_asked)


async def accept(
    service: RulesService, caller: Caller, offer: int, guess: int | None = None, **changes: object
) -> Outcome | Offer:
    """Resume a stored test request, changed by the caller's answer."""

    async def taken(turn: ChangeContext) -> Request:
        if changes.get("another"):
            turn.require_gm(Words("Only a GM can bring another into the scene."))
        stored = await offers.take(turn.connection, turn.record.id, offer)
        if stored is None:
            raise Refusal("That choice has been made already, or its moment has passed. Use `/fear` again.")
        request = msgspec.json.decode(stored, type=Request).but(**changes)
        return request if guess is None else request.but(source=request.guesses[guess])

    return await _test_or_offer(service, caller, taken)


async def _test_or_offer(
    service: RulesService, caller: Caller, asked: Callable[[ChangeContext], Awaitable[Request]]
) -> Outcome | Offer:
    offered: list[Offer] = []

    async def attempt(turn: ChangeContext) -> None:
        offered.clear()  # a long change may be played again
        record = turn.record
        try:
            facing.face(turn, await asked(turn))
        except Undecided as undecided:
            turn.start_over(record)
            offered.append(await keep(turn, undecided))

    outcome = await service.change(caller, attempt)
    return offered[0] if offered else outcome


async def keep(turn: ChangeContext, undecided: Undecided) -> Offer:
    if undecided.standing:
        return Offer(undecided.words, undecided.request, campaign=turn.record.id, standing=undecided.standing)
    campaign, id, request = turn.record.id, turn.play.new_id(), undecided.request
    await offers.keep(turn.connection, campaign, id, msgspec.json.encode(request).decode(), int(time.time()))
    return Offer(
        undecided.words,
        request,
        *undecided.choices,
        waiting=undecided.waiting,
        campaign=campaign,
        id=id,
        stat=turn.rules.stat,
        welcome=Welcome.at(turn, id, request) if request.rules else None,
    )


async def expose_as_offered(turn: ChangeContext, offer: int) -> None:
    """Run the corruption test that `/fear` offered for a creature that frightens nobody."""
    turn.require_gm(Words("Only a GM can call for that test."))
    stored = await offers.take(turn.connection, turn.record.id, offer)
    request = msgspec.json.decode(stored, type=Request) if stored else None
    creature = request and turn.bestiary.exactly(str(request.source))
    if (
        not request
        or not creature
        or (exposure := CreatureRules.of(turn.rules).exposure_of(creature)) == "none"
    ):
        raise Refusal("That choice has been made already, or its moment has passed. Use `/corruption`.")
    secret = request.hidden or not turn.onlooker.bestiary.exactly(creature.name)
    secret = secret or any(hidden.creature == creature.name for hidden in turn.state.secrets.values())
    exposures.expose(turn, request.who, exposure, None, 0, None, "" if secret else creature.name)
