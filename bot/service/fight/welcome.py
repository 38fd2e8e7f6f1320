"""Hold a group's first `/fear` while they choose their rules and add their characters."""

import msgspec

from bot.errors import Refusal
from bot.rules.model import Sheet
from bot.service.admin import campaigns, house
from bot.service.characters import party
from bot.service.core import Caller, CallerContext, ChangeContext, Outcome, RulesService
from bot.service.fight import facing, fear
from bot.service.fight.request import Offer, Request, Undecided, Welcome
from bot.storage import offers
from bot.words import Words


async def view(service: RulesService, caller: Caller, offer: int) -> Welcome:
    async with service.reading(caller) as turn:
        return Welcome.at(turn, offer, await _waiting(turn, offer))


def choose_rules(turn: ChangeContext, key: str) -> None:
    turn.require_gm(Words("Only a GM can choose the rules."))
    if key != turn.state.settings.rules:
        house.change_settings(turn, {"rules": key})


def may_choose_language(seat: CallerContext) -> None:
    seat.require_gm(Words("Only a GM can choose the language."))


def choose_language(turn: ChangeContext, code: str) -> None:
    may_choose_language(turn)
    if code != turn.state.settings.language:
        house.change_settings(turn, {"language": code})


def become_gm(turn: ChangeContext) -> None:
    if not turn.named_gm:
        campaigns.claim(turn)


def join(turn: ChangeContext, newcomer: Sheet) -> None:
    """Add the caller's character, or correct its scores if they have already joined by that name."""
    own = party.called(turn, newcomer.name)
    if own and own.owner == turn.caller.user:
        party.edit(turn, [own.id], newcomer.but(name=None), None, False)
    else:
        party.add(turn, newcomer, turn.caller.user)


async def spring(
    service: RulesService, caller: Caller, offer: int, alone: Sheet | None = None
) -> Outcome | Offer:
    """Run the held test for the party, or for one newcomer `alone`, leaving it open for the rest."""
    offered: list[Offer] = []

    async def attempt(turn: ChangeContext) -> None:
        if not alone:
            turn.require_gm(Words("Only a GM can start the test."))
        record, asked = turn.record, await _waiting(turn, offer)
        if asked is None:
            raise Refusal("That test has been started already, or its moment has passed. Use `/fear`.")
        try:
            facing.face(turn, _updated_request(turn, asked, alone))
        except Undecided as undecided:
            turn.start_over(record)
            offered.append(await fear.keep(turn, undecided))
            return
        if not alone:
            await offers.take(turn.connection, record.id, offer)

    outcome = await service.change(caller, attempt)
    return offered[0] if offered else outcome


def _updated_request(turn: ChangeContext, asked: Request, alone: Sheet | None) -> Request:
    """Return the held request, updated for the characters and rules that the campaign now has."""
    if not (alone or turn.state.party):
        raise Refusal("Nobody has joined yet. Press Join first.")
    request = asked.but(newcomer=alone, who=None if alone else "party", rules="", announced="")
    if asked.rating is not None and asked.rules != turn.state.settings.rules:
        turn.remarks.append(Words("The typed rating was for other rules, so it was left out."))
        request = request.but(rating=None, save=False)
    if asked.roll is not None and (turn.state.here.id or (not alone and len(turn.state.party) > 1)):
        turn.remarks.append(Words("The typed roll was for one character, so it was left out."))
        request = request.but(roll=None)
    return request


async def _waiting(turn: ChangeContext, offer: int) -> Request | None:
    stored = await offers.peek(turn.connection, turn.record.id, offer)
    return None if stored is None else msgspec.json.decode(stored, type=Request)
