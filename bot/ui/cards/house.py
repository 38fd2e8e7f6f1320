"""The bestiary, the chart and the campaign, laid out."""

from collections.abc import Callable, Iterable

from msgspec.structs import asdict

from bot.rules.base import Notation
from bot.rules.chart.table import Chart, Cost, Row
from bot.rules.interface import CreatureRules
from bot.rules.interface.registry import rules_of
from bot.rules.model import Bestiary, Creature, Settings, families
from bot.rules.text import names
from bot.service.admin.campaigns import About, CampaignSummary
from bot.service.core import Board, Report
from bot.service.records.archive import Archive, Imported
from bot.ui.card import Card, mark
from bot.ui.permissions import Access
from bot.ui.sending.paging import batches
from bot.ui.text import Rendered, bare, bold, dotted, label, said, say, shown, small
from bot.words import NOTHING, DiceText, Plural, Term, Verbatim, Words, joined

_MOST_CHANNELS = 20
_GMS_TO_A_LINE = 50


def title_of(board: Board) -> str:
    """Return the campaign's name, or a description for the default campaign, which nobody named."""
    return say("This server's campaign") if board.is_default else shown(board.name)


def bestiary(found: tuple[Board, Bestiary]) -> Card:
    board, known = found
    card, rules = Card(say("Bestiary")), rules_of(board.state)
    own = (known.own[key] for key in sorted(known.own))
    card.add(
        say("This campaign's own"),
        [
            dotted(said(Term(c.name)), said(CreatureRules.of(rules).shelved(c)), said(families.listed(c)))
            for c in own
        ],
    )
    for shelf in CreatureRules.of(rules).shelves(
        [known.creatures[key] for key in sorted(known.creatures.keys() - known.own.keys())]
    ):
        lines = [
            f"**{said(sign)}** {_names(group)}" if sign else _names(group) for sign, group in shelf.groups
        ]
        card.add(said(shelf.heading), lines)
        card.footer = bare(shelf.footnote) or card.footer
    return card


def chart(found: Chart) -> Card:
    card = Card(
        said(Term(found.name)),
        [say("Roll a d100, add the Fear Rating and take off current Cool. The total picks the row.")],
        file=("chart.toml", found.text.encode()),
    )
    card.footer = label("Edit the file and send it back with /chart import.")
    for place, row in enumerate(found.rows):
        lines = [
            said(row.orders),
            said(row.penalties.words),
            said(
                Plural(
                    "Lasts {dice} round.",
                    "Lasts {dice} rounds.",
                    _count(row.rounds),
                    dice=DiceText(str(row.rounds)),
                )
            )
            if row.rounds
            else "",
            say("At once: {cost}", cost=_cost(row.insanity)) if _count(row.insanity) else "",
            say("To approach: {cost}", cost=_approach_cost(row.approach))
            if row.approach
            else say("Cannot approach."),
            say("If engaged: {cost}", cost=_approach_cost(row.engaged)),
            small(said(row.penalties.small_print)) if row.penalties.small_print else "",
        ]
        lines = [line for line in lines if line]
        card.add(
            f"{mark(place / (len(found.rows) - 1))} "
            + said(joined(": ", [Rendered(_span(row)), Term(row.name)])),
            lines,
        )
    return card


def campaign(about: About) -> Card:
    state = about.board.state
    card = Card(title_of(about.board), footer=label("A GM changes the settings with /campaign settings."))
    scene = say("round {round}", round=state.here.round) if state.here.id else say("no scene")
    card.lines = [dotted(said(rules_of(state).title), said(_characters(len(state.playing))), scene)]
    gms = [f"<@{'&' * is_role}{member}>" for member, is_role in about.gms.items()]
    card.mentions = [
        say("GMs: {users}", users=Verbatim(" ".join(some))) for some in batches(gms, _GMS_TO_A_LINE)
    ]
    if not gms:
        nobody = say("None yet. Everyone has a GM's powers until someone uses `/campaign claim`.")
        card.add(
            say("GMs"),
            [
                nobody
                if about.open
                else say("None. Someone with the Manage Server permission can use `/campaign gm add`.")
            ],
        )
    if about.listing.channels:
        card.mentions.append(say("Channels: {channels}", channels=_channels(about.listing)))
    card.add(say("Channels"), [_reach(about.listing)])
    card.add(say("Settings"), _settings(state.settings))
    return card


def add_permissions(card: Card, access: Access) -> None:
    """Tell a GM what the bot lacks in this channel, and how to give it."""
    if access.invite:
        lines = [
            say(
                "This server has the commands but not the bot itself, so cards stop updating after 15 "
                "minutes. Someone with Manage Server can add it: {link}",
                link=Verbatim(f"<{access.invite}>"),
            )
        ]
    elif access.missing:
        lines = [
            say("Commands work, but the bot lacks these here. Allow them in the channel's permissions."),
            *(f"- {bold(need.name)} · {said(need.purpose)}" for need in access.missing),
        ]
    else:
        lines = [say("The bot has all that it needs here.")]
    card.add(say("Permissions"), lines)


def campaigns(listings: list[CampaignSummary]) -> Card:
    lines = [dotted(bold(one.name), _reach(one), say("played here") if one.here else "") for one in listings]
    bound = [dotted(bold(one.name), said(_channels(one))) for one in listings if one.channels]
    return Card(say("Campaigns on this server"), lines, mentions=bound)


def gm_changed(mention: str, *, named: bool) -> Callable[[Report], Card]:
    user = Verbatim(mention)
    who = Words("{user} is a GM.", user=user) if named else Words("{user} is no longer a GM.", user=user)
    line = (
        Words("Players now act only for their own characters.")
        if named
        else Words("`/campaign show` lists the GMs.")
    )
    return lambda report: Card(
        say("Game masters"), [*map(said, (line, *report.remarks))], mentions=[said(who)]
    )


def exported(archive: Archive) -> list[Card]:
    first, *older = archive.files.items()
    card = Card(say("Export of {name}", name=archive.name), file=first, private=True)
    card.lines = [
        say(
            "Save this file now: Discord drops private messages. "
            "`/campaign import` restores it on any server."
        )
    ]
    if older:
        card.lines.append(
            say("It has the whole campaign and its latest history. The older history follows, to keep.")
        )
    return [card, *(Card(say("Older history"), file=file, private=True) for file in older)]


def imported(done: Imported) -> Card:
    entries = Plural("{count} change", "{count} changes", done.entries)
    held = say(
        "This channel now plays it, with {characters} and {changes} in its history. You are its only GM.",
        characters=_characters(done.characters),
        changes=entries,
    )
    return Card(say("{name} is restored", name=done.name), [held])


def _count(dice: Notation) -> int:
    """Return the number that selects a plural form. Dice notation counts as 2."""
    return int(str(dice)) if str(dice).isdecimal() else 2


def _cost(dice: Notation) -> Words:
    amount = DiceText(str(dice))
    return Plural("{amount} Insanity Point", "{amount} Insanity Points", _count(dice), amount=amount)


def _approach_cost(cost: Cost) -> Words:
    points = _cost(cost.insanity)
    return (
        points
        if cost.chance == 100
        else Words("{chance}% chance of {points}", chance=cost.chance, points=points)
    )


def _settings(settings: Settings) -> list[str]:
    """Return a line for each setting, with its current value and what that means."""
    meanings = {
        "rolls": {
            "bot": Words("The bot rolls at once."),
            "button": Words("Each player presses Roll."),
            "table": Words("Each player presses Roll, or enters their own d100."),
        }[settings.rolls],
        "terror_ip": Words("Under 2nd edition, every failed Terror test costs an Insanity Point.")
        if settings.terror_ip == "every"
        else Words(
            "Under 2nd edition, only the first failed Terror test for each source costs an Insanity Point."
        ),
        "threshold": Plural(
            "Where there are Insanity Points, a test falls due at {count} point.",
            "Where there are Insanity Points, a test falls due at {count} points.",
            settings.threshold,
        )
        if settings.threshold
        else Words("Tests for insanity and for mutation are off."),
        "joining": Words("Players add and claim their own characters.")
        if settings.joining == "open"
        else Words("Only a GM adds characters."),
        "ledgers": Words("Ledgers are private: only a character's player and the GMs see their points.")
        if settings.ledgers == "private"
        else Words("Everyone can read every character's points and disorders."),
        "pings": Words("Players are mentioned when a roll waits.")
        if settings.pings
        else Words("Nobody is mentioned when a roll waits."),
    }
    typed = {
        name: said(Verbatim(f"`{name}`: {{}}", Term(str(value)))) for name, value in asdict(settings).items()
    }
    return [dotted(line, said(meanings.get(name, NOTHING))) for name, line in typed.items()]


def _characters(count: int) -> Words:
    return Plural("{count} character", "{count} characters", count)


def _names(creatures: Iterable[Creature]) -> str:
    return ", ".join(sorted((said(Term(creature.name)) for creature in creatures), key=names.key))


def _span(row: Row) -> str:
    if row.low is None:
        return say("{edge} or less", edge=row.high)
    return say("{edge} or more", edge=row.low) if row.high is None else f"{row.low}–{row.high}"


def _channels(listing: CampaignSummary) -> Words:
    shown = " ".join(f"<#{channel}>" for channel in listing.channels[:_MOST_CHANNELS])
    more = (
        Words("{count} more", count=len(listing.channels) - _MOST_CHANNELS)
        if len(listing.channels) > _MOST_CHANNELS
        else ""
    )
    return joined(" · ", [Verbatim(shown), more])


def _reach(listing: CampaignSummary) -> str:
    bound = (
        said(Plural("{count} channel", "{count} channels", len(listing.channels))) if listing.channels else ""
    )
    return dotted(
        bound, say("every channel without a campaign of its own") if listing.is_default else ""
    ) or say("no channel")
