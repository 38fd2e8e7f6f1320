"""Several groups on one server: campaigns, their channels and their GMs."""

from bot.errors import Forbidden, Refusal
from bot.rules.base import Value, limits
from bot.rules.model import events as kinds
from bot.rules.text import names
from bot.service.core import (
    Caller,
    CallerContext,
    ChangeContext,
    RulesService,
    campaign_language,
    completions,
    public_view,
)
from bot.storage import campaigns
from bot.storage.campaigns import DEFAULT, Record
from bot.words import Words

MOST_GMS = 25


class CampaignSummary(Value, frozen=True):
    name: str
    channels: list[int]
    here: bool

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT


class About(Value, frozen=True):
    board: public_view.Board
    listing: CampaignSummary
    open: bool
    gms: dict[int, bool]


def claim(turn: ChangeContext) -> None:
    if turn.named_gm:
        raise Refusal("You are a GM here already.")
    if not (turn.record.open or turn.caller.manages_server):
        raise Forbidden(
            "This campaign has been claimed. "
            "Its GM, or someone with Manage Server, can use `/campaign gm add`."
        )
    add_gm(turn, turn.caller.user, False)


def add_gm(turn: ChangeContext, member: int, is_role: bool) -> None:
    _require_gm_or_manager(turn)
    if member in turn.record.gms:
        raise Refusal("That is a GM here already.")
    limits.room_for(Words("GMs"), len(turn.record.gms) + 1, MOST_GMS)
    turn.administer(
        kinds.CampaignChanged(what="gm-named"),
        open=False,
        gms=turn.record.gms | {member: is_role},
        narrators=frozenset(),
    )


def remove_gm(turn: ChangeContext, member: int) -> None:
    _require_gm_or_manager(turn)
    if member not in turn.record.gms:
        raise Refusal("That is not a GM here. `/campaign show` lists them.")
    turn.administer(
        kinds.CampaignChanged(what="gm-removed"),
        gms={other: role for other, role in turn.record.gms.items() if other != member},
    )
    if not turn.record.gms:
        turn.remarks.append(
            Words("It has no GM now. Someone with Manage Server can name one with `/campaign gm add`.")
        )


async def new(turn: ChangeContext, name: str) -> None:
    require_binding(turn)
    name, server = names.clean_label(name), turn.caller.place.server
    await require_room(turn)
    made = (
        None
        if names.key(name) == names.key(DEFAULT)
        else await campaigns.create(turn.connection, server, name, turn.caller.language)
    )
    if made is None:
        raise Refusal(
            "There is already a campaign called {name}. Use `/campaign bind`, or another name.", name=name
        )
    await campaigns.save(turn.connection, made, made.but(open=False, gms={turn.caller.user: False}))
    await campaigns.bind(turn.connection, turn.caller.place.channel, made.id)
    turn.administer(kinds.CampaignChanged(what="started", name=name))
    _switch_campaign(turn, made)


async def bind(turn: ChangeContext, service: RulesService, name: str) -> None:
    require_binding(turn)
    ids = await ids_by_name(turn)
    id = names.find(
        name,
        ids,
        lambda typed: Words("No campaign is called “{name}”.", name=typed),
        Words("`/campaign list` shows them all."),
    )
    place = turn.caller.place
    target = await service.campaigns.find(turn.connection, place, id) if id else None
    target = target or await campaigns.create(turn.connection, place.server, DEFAULT, turn.caller.language)
    assert target is not None
    if not turn.caller.manages_server:
        CallerContext(turn.caller, target).require_gm(
            Words("Only a GM of {campaign} can bind a channel to it.", campaign=target.title)
        )
    await campaigns.bind(turn.connection, place.channel, target.id)
    turn.administer(kinds.CampaignChanged(what="bound", name=target.name))
    _switch_campaign(turn, target)


async def unbind(turn: ChangeContext) -> None:
    require_binding(turn)
    if not await campaigns.unbind(turn.connection, turn.caller.place.channel):
        raise Refusal(
            "This channel is not bound itself: it follows its parent or the server's default campaign."
        )
    turn.administer(kinds.CampaignChanged(what="unbound"))
    followed = await campaigns.Campaigns().find(turn.connection, turn.caller.place)
    _switch_campaign(turn, followed or campaigns.blank(turn.caller.language))


def _switch_campaign(turn: ChangeContext, campaign: Record) -> None:
    turn.moves_channel = True
    campaign_language.switch_to(campaign.state)


async def listings(service: RulesService, caller: Caller) -> list[CampaignSummary]:
    async with service.reading(caller) as turn:
        return await _listings(turn)


async def about(service: RulesService, caller: Caller) -> About:
    async with service.reading(caller) as turn:
        here = next(listing for listing in await _listings(turn) if listing.here)
        return About(public_view.board(turn), here, turn.record.open, turn.record.gms)


async def complete(service: RulesService, caller: Caller, typed: str) -> completions.Completions:
    async with service.reading(caller) as turn:
        return completions.among(typed, await ids_by_name(turn))


async def ids_by_name(turn: ChangeContext) -> dict[str, int]:
    """Return the server's campaign ids by name. The default campaign has id 0 until it is stored."""
    return {Record().title: Record().id} | await campaigns.on_server(
        turn.connection, turn.caller.place.server
    )


async def require_room(turn: ChangeContext) -> None:
    limits.room_for(Words("campaigns on this server"), len(await ids_by_name(turn)) + 1, limits.CAMPAIGNS)


def require_binding(seat: CallerContext) -> None:
    if not (seat.gm or seat.caller.manages_channels or seat.caller.manages_server):
        raise Forbidden(
            "This channel plays {campaign}. Changing that takes one of its GMs, or Manage Channels.",
            campaign=seat.record.title,
        )


def _require_gm_or_manager(seat: CallerContext) -> None:
    if not seat.caller.manages_server:
        seat.require_gm(Words("Only a GM can name or remove GMs."))


async def _listings(turn: ChangeContext) -> list[CampaignSummary]:
    bound = await campaigns.channels(turn.connection, turn.caller.place.server)
    return [
        CampaignSummary(
            name, [channel for channel, campaign in bound.items() if campaign == id], id == turn.record.id
        )
        for name, id in (await ids_by_name(turn)).items()
    ]
