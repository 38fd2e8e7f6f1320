"""`/scene split` and `/scene merge`, and the note that offers a split."""

from bot.errors import Refusal
from bot.rules.engine import splitting
from bot.rules.model import Character
from bot.rules.text import translated_input
from bot.service.core import CallerContext, ChangeContext, Who
from bot.storage import journal
from bot.words import Words


def split(turn: ChangeContext, who: Who) -> None:
    """Give the characters a scene of their own in the caller's channel, wherever they are now."""
    turn.require_gm(Words("Only a GM can split the party."))
    channel, here = turn.caller.place.channel, turn.state.here
    if here.id and not here.split and channel == turn.record.channel:
        raise Refusal(
            "The main scene is being played here. "
            "Type that in another channel or thread, or use `/scene merge`."
        )
    if isinstance(who, str) and translated_input.says(who, "party"):
        who = [character.id for character in turn.who(who)]  # those who are here
    turn.widen()
    already = here.members if here.split and here.channel == channel else ()
    if not (movers := [character for character in turn.who(who) if character.id not in already]):
        raise Refusal("They are in this scene already.")
    turn.go_to(splitting.split(turn.play, movers, channel))


async def split_as_offered(turn: ChangeContext, entry: int) -> None:
    """Split off the characters who tested in that change, if they are still in its scene and round."""
    found = await journal.page(turn.connection, turn.record.id, entry + 1, 1)
    here, events = turn.state.here, found[0].events if found and not found[0].undone else ()
    who = list(dict.fromkeys(event.character.id for event in events if event.character))
    still_here = who and all(id in turn.state.characters for id in who)
    if not still_here or (found[0].scene, found[0].round) != (here.id, here.round):
        raise Refusal("That moment has passed. Use `/scene split`.")
    split(turn, who)


def merge(turn: ChangeContext) -> None:
    turn.require_gm(Words("Only a GM can merge the scenes."))
    if not turn.state.elsewhere:
        raise Refusal("The party is not split. `/scene split` does that, in another channel or thread.")
    into = turn.state.here.key
    turn.widen()
    splitting.merge(turn.play, into)
    turn.go_to(0)


def looks_like_a_split(seat: CallerContext, named: list[Character]) -> bool:
    """Return whether a GM is starting a fight of its own for these characters, in a second channel."""
    here, channel = seat.state.here, seat.caller.place.channel
    elsewhere = here.channel if here.split else seat.record.channel
    if not (seat.gm and here.id and elsewhere) or channel == elsewhere:
        return False
    return not any(c.encounters or c.waits_for(source) for c in named for source in here.sources or [0])
