"""Hold a group's first `/fear` while they choose their rules and add their characters."""

import zlib

import msgspec

from bot.errors import Refusal
from bot.rules.engine import scenes, sheet
from bot.rules.model import Character, Sheet, ref
from bot.rules.model import events as kinds
from bot.service.admin import campaigns, house
from bot.service.characters import own_character
from bot.service.core import Caller, CallerContext, ChangeContext, Outcome, RulesService
from bot.service.fight import facing, fear, held_test
from bot.service.fight.request import Offer, Request, Undecided
from bot.words import Words


def choose_rules(turn: ChangeContext, key: str) -> None:
    turn.require_gm(Words("Only a GM can choose the rules."))
    if key != turn.state.settings.rules:
        house.change_settings(turn, {"rules": key})


async def choose_rules_afresh(turn: ChangeContext, offer: int, key: str) -> None:
    """Change the rules. If someone has tried the old ones alone, they stay in the party, untested."""
    held = await held_test.find(turn, offer) if key != turn.state.settings.rules else None
    if held and held.newcomer and (tried := await held_test.trier(turn, held)):
        scenes.end_scene(turn.play)
        _remove(turn, tried)
        afresh = held.newcomer.but(scores=tried.profile, skills=tried.skills, traits=tried.traits)
        sheet.add(turn.play, afresh.but(fate=tried.fate), tried.owner)
    choose_rules(turn, key)


def may_choose_language(seat: CallerContext) -> None:
    seat.require_gm(Words("Only a GM can choose the language."))


def choose_language(turn: ChangeContext, code: str) -> None:
    may_choose_language(turn)
    if code != turn.state.settings.language:
        house.change_settings(turn, {"language": code})


def become_gm(turn: ChangeContext) -> None:
    if not turn.named_gm:
        campaigns.claim(turn)


async def step_up(turn: ChangeContext, offer: int) -> None:
    """Make the caller a GM, and note what `step_down` needs to know."""
    if turn.record.open and (held := await held_test.find(turn, offer)):
        await held_test.keep(turn, offer, held.but(open_bestiary=_bestiary_checksum(turn)))
    become_gm(turn)


async def step_down(turn: ChangeContext, offer: int) -> None:
    """Take back “I'm the GM”. With no other GM the campaign is open again, unless that would show secrets."""
    held, user = await held_test.require(turn, offer), turn.caller.user
    if user not in turn.record.gms:
        raise Refusal("Only a GM who pressed I'm the GM can step down.")
    if len(turn.record.gms) > 1:
        campaigns.remove_gm(turn, user)
    elif turn.state.secrets or held.open_bestiary != _bestiary_checksum(turn):
        raise Refusal(
            "With no GM, everyone could read what you have kept secret. "
            "Name the next GM with `/campaign gm add`, and then step down."
        )
    else:
        turn.administer(kinds.CampaignChanged(what="gm-removed"), open=True, gms={})


async def leave(turn: ChangeContext, offer: int, character: int) -> None:
    """Remove a character that the caller has made since the card was posted, and give back any other."""
    held, found = await held_test.require(turn, offer), own_character.played(turn, character)
    if found.id < offer or not await own_character.was_made_by_caller(turn, found):
        await own_character.give_back(turn, character)
        return
    if found == await held_test.trier(turn, held):
        scenes.end_scene(turn.play)
    elif (found.encounters or found.waiting) and not turn.gm:
        raise Refusal(
            "{name} is in the fight, so only a GM can remove them. To correct a name, press Join.",
            name=found.name,
        )
    _remove(turn, found)


async def spring(
    service: RulesService, caller: Caller, offer: int, alone: Sheet | None = None
) -> Outcome | Offer:
    """Run the held test for the party, or for one newcomer `alone`, leaving it open for the rest."""
    offered: list[Offer] = []

    async def attempt(turn: ChangeContext) -> None:
        offered.clear()  # a long change may be played again
        if not alone:
            turn.require_gm(Words("Only a GM can start the test."))
        record, held = turn.record, await held_test.find(turn, offer)
        if held is None or await held_test.is_started(turn, held):
            raise Refusal("That test has been started already, or its moment has passed. Use `/fear`.")
        if alone:
            await held_test.keep(turn, offer, held.but(newcomer=alone))
        try:
            facing.face(turn, _updated_request(turn, held, alone))
        except Undecided as undecided:
            turn.start_over(record)
            offered.append(await fear.keep(turn, undecided))
            return
        if not alone:
            await held_test.keep(turn, offer, held.but(started=record.last_entry + 1))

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


def _remove(turn: ChangeContext, gone: Character) -> None:
    turn.play.update(characters={id: c for id, c in turn.state.characters.items() if id != gone.id})
    turn.play.note(kinds.Removed(ref(gone)))


def _bestiary_checksum(seat: CallerContext) -> int:
    return zlib.crc32(msgspec.json.encode(seat.state.creatures, order="sorted"))
