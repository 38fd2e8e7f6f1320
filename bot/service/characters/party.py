"""Add, edit and claim the characters of a campaign."""

import asyncio
from typing import TypeVar

from msgspec.structs import asdict

from bot.errors import Forbidden, Refusal
from bot.files.importing import party as party_file
from bot.parsing import block, pasted
from bot.rules.engine import npcs, sheet
from bot.rules.model import Campaign, Character, Sheet, nature, ref
from bot.rules.model import events as kinds
from bot.rules.model.traits import parse_traits
from bot.rules.text import names, skills
from bot.service.core import Caller, CallerContext, ChangeContext, Outcome, RulesService, job_size
from bot.words import Verbatim, Words, joined

Said = TypeVar("Said", bound=str)
_MOST_SAID = 250


class Unclaimed(Refusal):
    """The name belongs to a character who has no player, and whom the caller may want to claim."""

    def __init__(self, campaign: int, character: Character) -> None:
        super().__init__(
            Words(
                "There is already a character called {name}, who has no player. If that is you, say so, "
                "and the stored scores stay. If not, use another name.",
                name=character.name,
            )
        )
        self.campaign, self.character = campaign, character.id


def typed_sheet(
    name: str | None,
    cl: int | None,
    wp: int | None,
    line: str | None,
    traits: str | None,
    species: str | None = None,
    totals: str | None = None,
    size: str | None = None,
) -> Sheet:
    """Return a sheet built from command options. `cl` and `wp` override the pasted line."""
    scores = pasted.scores_in(line) if line else {}
    scores |= {stat: score for stat, score in (("CL", cl), ("WP", wp)) if score is not None}
    typed = Sheet(name, scores, None if traits is None else parse_traits(traits))
    return typed.but(
        species=nature.species_named(species) if species else None,
        size=nature.size_named(size) if size else None,
        skills=skills.parse(totals or ""),
    )


def with_profile(turn: ChangeContext, typed: Sheet, line: str | None) -> Sheet:
    """Return the sheet with a pasted profile merged in. Values typed as options take priority."""
    if not line:
        return typed
    found = block.read(line, turn.state.settings.language)
    read = found.sheet
    turn.remarks += found.remarks
    if found.ignored:
        turn.remarks.append(Words("Ignored: {names}.", names=joined(", ", found.ignored[:30])))
    if not turn.gm and (read.insanity is not None or read.fate is not None):
        turn.remarks.append(Words("Only a GM can set Insanity Points and Fate, so those are left out."))
    if not turn.gm and read.traits:
        turn.remarks.append(Words("Only a GM can set traits, so those are left out."))
    if not turn.gm:
        read = Sheet(scores=read.scores, skills=read.skills, species=read.species, size=read.size)
    given = {field: value for field, value in asdict(typed).items() if value is not None}
    merged = {"scores": read.scores | typed.scores, "skills": read.skills | typed.skills, "name": typed.name}
    return read.but(**given | merged)


def may_join(seat: CallerContext) -> bool:
    return seat.gm or seat.state.settings.joining == "open"


def add(turn: ChangeContext, new: Sheet, player: int | None) -> Character:
    if not may_join(turn):
        raise Forbidden("In this campaign the GM adds the characters. Ask them to use `/character add`.")
    _authorise(turn, new, reassigns=player not in (None, turn.caller.user))
    if "," in (new.name or ""):
        raise Refusal(
            "{name} has a comma, so it could be two names. Add one at a time; "
            "`/character edit name` can put a comma in afterwards.",
            name=new.name,
        )
    owner = player or (None if turn.named_gm else turn.caller.user)
    if (
        owner == turn.caller.user
        and (namesake := called(turn, new.name))
        and not (namesake.owner or namesake.retired)
    ):
        raise Unclaimed(turn.record.id, namesake)
    _require_free(turn, new.name, None)
    _drop_narrator(turn, player)
    turn.typed_points = _gives_points(new)
    return sheet.add(turn.play, new, owner)


def claim(turn: ChangeContext, character: int) -> None:
    _require_claiming(turn)
    found, user = turn.player_character([character]), turn.caller.user
    if found.owner == user:
        raise Refusal("You play {name} already.", name=found.name)
    if found.owner:
        raise Refusal(
            "{name} has a player already. A GM can change that with `/character edit`.", name=found.name
        )
    _drop_narrator(turn, user)
    sheet.edit(turn.play, found, Sheet(), user)


def called(seat: CallerContext, name: str | None) -> Character | None:
    wanted = names.key(name or "")
    return next((c for c in seat.state.everyone if not c.npc and names.key(c.name) == wanted), None)


def claimable(state: Campaign) -> list[Character]:
    """Return the characters that can be claimed, those imported with a player's name first."""
    free = [c for c in state.playing if not c.owner and state.settings.joining == "open"]
    return sorted(free, key=lambda character: not character.player_name)


def edit(
    turn: ChangeContext, character: str | list[int], changes: Sheet, player: int | None, unowned: bool
) -> None:
    (before,) = turn.require_control([turn.player_character(character)])
    if player and unowned:
        raise Refusal("Give `player` or `unowned`, not both.")
    owner = None if unowned else player or before.owner
    _authorise(turn, changes, reassigns=owner != before.owner)
    if changes.retired:
        owner = player
    _require_free(turn, changes.name, before)
    _drop_narrator(turn, player)
    if sheet.edit(turn.play, before, changes, owner):
        return
    if not turn.remarks:
        raise Refusal(
            "That changes nothing for {name}. Give a new `name`, `cl`, `wp` or another option.",
            name=before.name,
        )
    turn.remarks.append(Words("{name} stays as before.", name=before.name))
    turn.undoable = False


def to_claim(seat: CallerContext) -> list[Character]:
    _require_claiming(seat)
    if not (free := claimable(seat.state)):
        raise Refusal("No character is free to claim. `/character list` shows who plays whom.")
    return free


def remove(turn: ChangeContext, character: str) -> None:
    turn.require_gm(Words("Only a GM can remove a character."))
    gone = turn.player_character(character)
    turn.play.update(characters={id: other for id, other in turn.state.characters.items() if id != gone.id})
    turn.play.note(kinds.Removed(ref(gone)))


async def import_file(service: RulesService, caller: Caller, data: bytes) -> Outcome:
    language = await language_here(service, caller)
    async with service.filing(caller, light=job_size.light_upload(data)):
        party = await asyncio.to_thread(party_file.read, data, language)
    return await service.change(caller, _import, party)


async def language_here(service: RulesService, caller: Caller) -> str:
    return await service.look(caller, lambda seat: seat.state.settings.language)


def _import(turn: ChangeContext, party: party_file.Party) -> None:
    turn.require_gm(Words("Only a GM can import files."))
    turn.widen()
    turn.typed_points = any(map(_gives_points, party.sheets.values()))
    existing = {names.key(character.name): character for character in turn.state.roster}
    added = updated = 0
    played: list[str] = []
    for place, new in party.sheets.items():
        try:
            user = party.users.get(place)
            if user and new.retired:
                raise Refusal("{name} is retired, and so has no player.", name=new.name)
            _drop_narrator(turn, user)
            if not (old := existing.get(names.key(new.name or ""))):
                npcs.require_free(turn.state, [new.name or ""], of_npcs=True)
                sheet.add(turn.play, new, user)
                added += 1
            elif sheet.edit(turn.play, old, new.but(name=None), user or (None if new.retired else old.owner)):
                updated += 1
            if old and old.owner and new.player_name:
                played.append(old.name)
        except Refusal as refusal:
            raise refusal.at(Verbatim("{place} ({name})", place=place, name=new.name)) from None
    turn.remarks += import_summary(added, updated, len(party.sheets) - added - updated, party.ignored)
    turn.remarks += abridged(party.remarks)
    for start in range(0, len(played), 10):
        turn.remarks.append(
            Words(
                "Played already, so the name under Player changed nothing: {names}.",
                names=joined(", ", played[start : start + 10]),
            )
        )
    turn.undoable = bool(added or updated)


def _gives_points(new: Sheet) -> bool:
    return new.insanity is not None or new.corruption is not None


def import_summary(added: int, updated: int, same: int, ignored: list[str]) -> list[Words]:
    summary = [
        Words("{added} added, {updated} updated, {same} unchanged.", added=added, updated=updated, same=same)
    ]
    ignored = [*abridged(list(dict.fromkeys(ignored)))]
    for start in range(0, len(ignored), 10):
        summary.append(Words("Ignored: {names}.", names=joined(", ", ignored[start : start + 10])))
    return summary


def abridged(items: list[Said]) -> list[Said | Words]:
    """Return the first few items, followed by a count of the rest."""
    rest = len(items) - _MOST_SAID
    return [*items[:_MOST_SAID], *([Words("{count} more", count=rest)] if rest > 0 else [])]


def _require_claiming(seat: CallerContext) -> None:
    if not may_join(seat):
        raise Forbidden("Only a GM can say who plays a character in this campaign. Ask them.")


def _authorise(turn: ChangeContext, changes: Sheet, *, reassigns: bool) -> None:
    if changes.insanity or changes.fate or changes.traits is not None:
        turn.require_gm(Words("Only a GM can set insanity, Fate or traits."))
    if changes.resilience is not None:
        turn.require_gm(Words("Only a GM can set Resilience."))
    if reassigns:
        turn.require_gm(Words("Only a GM can say who plays a character."))


def _drop_narrator(turn: ChangeContext, player: int | None) -> None:
    """Stop treating the user as a narrator, so that their tests default to their own character."""
    turn.record = turn.record.but(narrators=turn.record.narrators - {player})


def _require_free(turn: ChangeContext, name: str | None, keeper: Character | None) -> None:
    npcs.require_free(turn.state, [name or ""], of_npcs=True)
    if (other := called(turn, name)) and other is not keeper:
        raise Refusal(
            "There is already a character called {name}. Use `/character edit`, or another name.",
            name=other.name,
        )
